"""``symss explain``: why two texts got their score."""

import sys
from importlib import import_module

import click

import symss_opt
from symss_opt.cli import options
from symss_opt.cli.terminal import print_result


# A text may start with a hyphen, and then must not be searched for short options.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.profile
@options.as_json
def explain(first: str, second: str, profile: str, as_json: bool) -> None:
    """Show why two texts get their score.

    Lists the words matched under each role, and what each term adds or takes away.
    """
    weights = symss_opt.WeightProfile.load(profile)
    if (weights.features or {}).get("parser") == "spacy":
        _import_spacy_without_torch()
    print_result(symss_opt.explain(first, second, profile=weights), as_json)


def _import_spacy_without_torch() -> None:
    """Save two seconds: spaCy imports torch wherever it is installed, but its model needs none."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("spacy")
        finally:
            del sys.modules["torch"]
