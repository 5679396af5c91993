"""``symss compare``: whether profiles weigh the roles differently."""

from pathlib import Path

import click

import symss_opt
from symss_opt._progress import note
from symss_opt.cli import options
from symss_opt.cli.outputs import check_files, figure_files
from symss_opt.cli.terminal import print_result


@click.command()
@click.argument("profiles", nargs=-1, required=True, metavar="PROFILE PROFILE...")
@options.out_file("The HTML report.", default="results/comparison.html", show_default=True)
@options.figures
@options.as_json
def compare(profiles: tuple[str, ...], out: Path, figures: str | None, as_json: bool) -> None:
    """Compare the weights of two or more profiles.

    Each is a saved profile, a fit's folder, or a shipped profile such as paper-similarity. The
    table of weights is written beside the report, as CSV and as LaTeX.
    """
    from symss_opt.report import save_figures, write_comparison_report

    folder = out.with_name(f"{out.stem}-figures")
    tables = [out.with_name(f"{out.stem}-weights.{suffix}") for suffix in ("csv", "tex")]
    check_files([out, *tables, *figure_files(folder, figures)])
    comparison = symss_opt.compare_profiles(*profiles)
    write_comparison_report(comparison, out)
    for path in tables:
        comparison.write_table(path)
    saved = save_figures(comparison, folder, figures) if figures else []
    print_result(comparison, as_json)
    note(f"Wrote {', '.join(map(str, [out, *tables, *saved]))}")
