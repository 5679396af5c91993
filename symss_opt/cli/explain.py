"""``symss explain``: why two texts got their score."""

import click

import symss_opt
from symss_opt.cli import options
from symss_opt.cli.terminal import print_result


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.profile
@options.as_json
def explain(first: str, second: str, profile: str, as_json: bool) -> None:
    """Show why two texts get their score.

    Lists the words matched under each role, and what each term adds or takes away. Put -- before
    the texts if one starts with a hyphen.
    """
    print_result(symss_opt.explain(first, second, profile=profile), as_json)
