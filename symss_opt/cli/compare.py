"""``symss compare``: whether profiles weigh the roles differently."""

from pathlib import Path

import click

import symss_opt
from symss_opt._progress import note
from symss_opt.cli import options
from symss_opt.cli.terminal import print_result


@click.command()
@click.argument("profiles", nargs=-1, required=True, metavar="PROFILE PROFILE...")
@options.out_file("The HTML report.", default="results/comparison.html", show_default=True)
@options.as_json
def compare(profiles: tuple[str, ...], out: Path, as_json: bool) -> None:
    """Compare the weights of two or more profiles.

    Each is a saved profile, a fit's folder, or a shipped profile such as paper-similarity.
    """
    from symss_opt.report import write_comparison_report

    options.check_not_an_input(out, *profiles)
    comparison = symss_opt.compare_profiles(*profiles)
    write_comparison_report(comparison, out)
    print_result(comparison, as_json)
    note(f"Wrote {out}")
