"""A fit's result as tables in the terminal."""

from symss_opt.analysis import FitResult
from symss_opt.analysis.display import number
from symss_opt.analysis.experiment import PAPER_PROFILE
from symss_opt.analysis.weights import is_wide
from symss_opt.cli.terminal import print_table, show
from symss_opt.scoring import WeightProfile

#: The metrics that are shown in per cent, as the paper shows its own.
_PERCENTAGES = {
    "precision": "precision",
    "recall": "recall",
    "rejection": "rejection",
    "f1": "F1",
    "accuracy": "accuracy",
    "in_order": "in order",
}
_DECIMALS = {"pearson": "Pearson r", "spearman": "Spearman", "rmse": "RMSE"}
_RATERS = {"reliability": "reliability", "ceiling": "noise ceiling"}


def print_fit(result: FitResult, *, beside_paper: bool) -> None:
    """Print the weights, the metrics and the notes; ``beside_paper`` adds Table 3."""
    profile = result.profile
    show(f"\n{str(profile.task).capitalize()} weights fitted on {profile.signature['dataset']}\n")
    _print_weights(result, WeightProfile.load(PAPER_PROFILE) if beside_paper else None)
    show()
    _print_metrics(result)
    if beside_paper:
        show("With the weights of Table 3, the paper reports r = 0.974 on the same pairs.")
    for note in result.notes:
        show(note)
    show(f"Signature: {_signature(profile)}")


def _print_weights(result: FitResult, paper: WeightProfile | None) -> None:
    table = result.weights
    # An undetermined weight is no finding: the notes name it, and only a role keeps its row.
    table = table[table["determined"] | (table["kind"] == "role")]
    shown = table["determined"] | (paper is not None)
    columns = {
        "term": table.index,
        "kind": table["kind"],
        "weight": table["weight"].where(shown).map(number),
    }
    if result.profile.draws:
        columns["95% interval"] = [
            f"{'wide: ' * wide}{row.low:.3f} to {row.high:.3f}"
            if row.determined
            else "undetermined"
            for row, wide in zip(table.itertuples(), is_wide(table), strict=True)
        ]
    elif not table["determined"].all():
        columns[""] = ["" if known else "undetermined" for known in table["determined"]]
    if paper:
        printed = paper.signature["printed_weights"]
        columns["Table 3, scaled"] = table.index.map(paper.weights).map(number)
        columns["as printed"] = [number(printed.get(term), ".5g") for term in table.index]
    print_table(list(columns), zip(*columns.values(), strict=True), "<<".ljust(len(columns), ">"))


def _print_metrics(result: FitResult) -> None:
    table = result.metrics
    columns = {"": table.index, "pairs": table["pairs"].map("{:,}".format)}
    for metric, title in (_PERCENTAGES | _DECIMALS | _RATERS).items():
        if metric in table:
            is_share = metric in _PERCENTAGES or (metric == "ceiling" and "accuracy" in table)
            spec = ".1%" if is_share else ".3f"
            columns[title] = [number(value, spec) for value in table[metric]]
    print_table(list(columns), zip(*columns.values(), strict=True), "<".ljust(len(columns), ">"))
    show()
    if "test" in table.index:
        show(f"The test pairs are {table.loc['test', 'data']}.")


def _signature(profile: WeightProfile) -> str:
    signature = profile.signature
    parts = {"data": signature["data"], **(signature["features"] or {})}
    if "parser" in signature["versions"]:
        parts["parser"] = signature["versions"]["parser"]
    parts |= {name: signature[name] for name in ("fitness", "seed", "package")}
    return " | ".join(f"{name}: {value}" for name, value in parts.items() if value is not None)
