"""The steps of ``symss tradeoff``, and the files that it leaves."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeAlias

import click
import pandas as pd

from symss_opt._errors import ResourceError
from symss_opt._files import whole_file
from symss_opt._names import TERMS
from symss_opt._progress import note
from symss_opt.analysis.display import number
from symss_opt.cli.outputs import figure_files
from symss_opt.cli.settings import Settings
from symss_opt.cli.sources import (
    ReadOptions,
    is_stored,
    read_each,
    transformer_for,
    triples_in,
    with_matrix,
)
from symss_opt.cli.terminal import print_table
from symss_opt.data import Split, write_table
from symss_opt.data.corpora import is_corpus_name, label, locate
from symss_opt.features import RoleFeatures
from symss_opt.fronts.pareto import pareto_front
from symss_opt.fronts.result import Front, check_choice
from symss_opt.report import save_figures
from symss_opt.report.front_plots import front_highlights
from symss_opt.scoring import WeightProfile

#: Pairs with their targets, or a table of triples.
TaskData: TypeAlias = Split | pd.DataFrame

#: The default tasks, each with the bundled data that stand in where it cannot be had.
_DEFAULTS = {"stsb": "experiment2", "sts3k": "sample"}
_SHARED_WITH_FITS = ("fixed", "bounds", "max_terms", "n_generations")


def read_tasks(data: tuple[str, ...], how: ReadOptions) -> dict[str, TaskData]:
    """Read each task under its name."""
    data = data or tuple(map(_or_bundled, _DEFAULTS))
    if twice := [source for source in data if data.count(source) > 1]:
        raise ValueError(f"{twice[0]} is given twice; name each task once.")
    names = [label(s) if is_corpus_name(s) else Path(s).stem for s in data]
    names = [s if names.count(name) > 1 else name for s, name in zip(data, names, strict=True)]
    return dict(zip(names, _read(data, how), strict=True))


def read_tests(
    given: tuple[str, ...], tasks: dict[str, TaskData], how: ReadOptions
) -> dict[str, TaskData]:
    """Read held-out data, each under its task's name: as given, or by its corpus or its place."""
    sources, names = {}, list(tasks)
    for place, text in enumerate(given):
        name, _, source = text.partition("=")
        if name not in names or not source:
            corpus, source = text.partition(":")[0], text
            if corpus not in names and len(given) != len(names):
                raise ValueError(f"Say which task {text} tests, as in --test {names[0]}={text}.")
            name = corpus if corpus in names else names[place]
        if name in sources:
            raise ValueError(f"--test is given twice for {name}. Write each as TASK=DATA.")
        sources[name] = source
    tests = dict(zip(sources, _read(list(sources.values()), how), strict=True))
    for name, test in tests.items():  # Before the front takes its time.
        if isinstance(test, Split) != isinstance(tasks[name], Split):
            raise ValueError(
                f"{sources[name]} cannot test {name}, as only one of them holds triples. Write "
                "each --test as TASK=DATA."
            )
    return tests


def evaluate(front: Front, tests: dict[str, TaskData]) -> pd.DataFrame:
    """Score the front on the held-out data."""
    if not (tests and front.features):
        return pd.DataFrame(index=front.scores.index)
    found = front.evaluate({name: _as_task(task, front.features) for name, task in tests.items()})
    return found[list(tests)]


def run(tasks: dict[str, TaskData], settings: Settings) -> tuple[Front, dict[str, Any]]:
    """Find the front, and return it with the arguments of its ``choose``."""
    options, general = settings.table("tradeoff"), settings.table("")
    choice = {name: options.pop(name, None) for name in ("best", "floors")}
    # The bundled sample goes by a longer name than the one that was typed.
    typed = {"sample": label("sample")} if label("sample") in tasks else {}
    choice["best"] = typed.get(str(choice["best"]), choice["best"])
    if isinstance(choice["floors"], dict):
        choice["floors"] = {typed.get(name, name): v for name, v in choice["floors"].items()}
    check_choice(tasks, **choice)
    evolution = settings.table("evolution")
    if unused := [
        k for k in ("profile", "prior", "start") if evolution.get(k) not in (None, "auto")
    ]:
        note(f"A front takes no {unused[0]}, so that setting is not used.")
    if len(tasks) < 2 and not options.get("count_terms"):
        raise ValueError("One task has nothing to trade. Name another, or add --count-terms.")
    transformer = transformer_for(settings, [t for t in tasks.values() if isinstance(t, Split)])
    front = pareto_front(
        {name: _as_task(task, transformer) for name, task in tasks.items()},
        features=transformer,
        random_state=general["seed"],
        n_jobs=general["n_jobs"],
        **{k: v for k, v in evolution.items() if k in _SHARED_WITH_FITS},
        **options,
    )
    return front, choice


def files(out: Path, figures: str | None) -> list[Path]:
    """List the files that `save` may write or remove."""
    names = ("profile.json", "front.csv", "report.html", "profiles/front-0.json")
    return [*(out / name for name in names), *_saved(out), *figure_files(out / "figures", figures)]


def save(
    front: Front, chosen: WeightProfile, test: pd.DataFrame, out: Path, figures: str | None
) -> None:
    """Write all the outputs under temporary names, and only then move them into place."""
    paths = [out / "profiles" / f"front-{row}.json" for row in front.scores.index]
    with ExitStack() as stack:
        for profile, path in zip(
            [chosen, *front.profiles], [out / "profile.json", *paths], strict=True
        ):
            profile.save(stack.enter_context(whole_file(path)))
        table = pd.concat([front.scores, test.add_suffix(" (test)"), front.weights], axis=1)
        table.insert(0, "profile", table.index, allow_duplicates=True)
        write_table(table, stack.enter_context(whole_file(out / "front.csv")))
        front.write_report(
            stack.enter_context(whole_file(out / "report.html")), chosen=chosen, test=test
        )
    if figures:
        save_figures(front, out / "figures", figures, chosen=chosen)
    # An earlier, longer front must not seem to go on where this one ends.
    for path in set(_saved(out)) - set(paths):
        path.unlink()


def as_document(front: Front, chosen: WeightProfile, test: pd.DataFrame) -> dict[str, Any]:
    """Return the scores and the choice as plain Python values."""
    return {
        "metrics": front.metrics,
        "chosen": front.profiles.index(chosen),
        "scores": front.scores.to_dict("records"),
        "test_scores": test.to_dict("records"),
        "signature": chosen.signature,
    }


def print_front(front: Front, chosen: WeightProfile, test: pd.DataFrame) -> None:
    """Print the best profile for each task, and the chosen one."""
    scores, metrics = front.scores.join(test.add_suffix(" (test)")), front.metrics
    where = "the training and the test pairs" if test.size else "the training pairs"
    click.echo(f"\n{len(scores)} profiles on the front. Their scores on {where}:\n")
    header = [f"{name} ({metrics[name]})" if name in metrics else name for name in scores]
    rows = [
        [title, str(row), *(number(scores[n][row], "d" if n == TERMS else ".3f") for n in scores)]
        for title, row in front_highlights(front, front.profiles.index(chosen)).items()
    ]
    print_table(["", "profile", *header], rows, "<".ljust(len(header) + 2, ">"))
    click.echo()


def _saved(out: Path) -> list[Path]:
    found = out.glob("profiles/front-*.json")
    return [path for path in found if path.stem.removeprefix("front-").isdigit()]


def _or_bundled(corpus: str) -> str:
    try:
        locate(corpus)
    except ResourceError as error:
        note(f"{corpus} is not available, so {label(_DEFAULTS[corpus])} stands in for it. {error}")
        return _DEFAULTS[corpus]
    return corpus


def _read(sources: Sequence[str], how: ReadOptions) -> list[TaskData]:
    triples = {s: table for s in sources if (table := triples_in(s, how)) is not None}
    pairs = iter(read_each([s for s in sources if s not in triples], None, how))
    return [triples[s] if s in triples else next(pairs).split for s in sources]


def _as_task(task: TaskData, transformer: RoleFeatures) -> Any:
    if not isinstance(task, Split):
        return task
    if not is_stored(task):
        return task.pairs, task.y
    # All tasks need the same columns.
    return with_matrix(task, transformer, transformer.get_feature_names_out()).X, task.y
