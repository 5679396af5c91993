"""Measure every part of the speed benchmark, or the named ones, and write results/speed.md."""

import os
import pkgutil
import platform
from importlib import import_module
from pathlib import Path

import click
from rich.console import Console
from rich.markdown import Markdown
from tabulate import tabulate

from experiments import speed
from experiments.speed.ratio import Ratio
from symss_opt._files import write_text

REPORT = Path("results/speed.md")


def parts() -> list[str]:
    """Name the modules of this package that define ``measure``."""
    names = (module.name for module in pkgutil.iter_modules(speed.__path__))
    return [
        name
        for name in names
        if not name.startswith("_")
        and hasattr(import_module(f"{speed.__name__}.{name}"), "measure")
    ]


def section(part: str, ratios: list[Ratio]) -> str:
    """Set out one part's figures as a Markdown table."""
    rows = [
        (r.name, f"{r.value:.3g}", r.target, "yes" if r.met else "**no**", r.detail) for r in ratios
    ]
    header = ["Figure", "Measured", "Target", "Met", "Detail"]
    return f"## {part}\n\n{tabulate(rows, header, 'github', disable_numparse=True)}"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(parts()))
def main(names: tuple[str, ...]) -> None:
    """Measure the named parts, or all of them."""
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    sections = [f"# Speed\n\n{machine}"]
    for part in names or parts():
        click.echo(f"Measuring {part} ...", err=True)
        try:
            sections.append(section(part, import_module(f"{speed.__name__}.{part}").measure()))
        except FileNotFoundError as error:
            click.echo(f"It is left out. {error}", err=True)
            continue
        Console().print(Markdown(sections[-1]))
        # Written after each part, so that a later failure loses no finished measurement.
        write_text(REPORT, "\n\n".join(sections) + "\n")
    click.echo(f"Wrote {REPORT}", err=True)


if __name__ == "__main__":
    main()
