"""``symss explain``: why two texts got their score."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

import symss_opt
from symss_opt.cli import options
from symss_opt.cli.terminal import json_text


# A text may start with a hyphen, and then must not be searched for short options.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.profile("general")
@options.language
@click.option("--words", is_flag=True, help="Add the table of all matched words.")
@options.custom_terms
@options.as_json
def explain(
    first: str,
    second: str,
    profile: str,
    language: str | None,
    words: bool,
    terms: tuple[str, ...] | None,
    config: Path | None,
    as_json: bool,
) -> None:
    """Show why two texts get their score.

    Marks where the texts differ, and lists what each term adds or takes away.
    """
    from symss_opt.scoring.choice import profile_for

    given: dict[str, Any] = {"language": language}
    if config or terms:  # Settings bring in scikit-learn, which one pair has no other use for.
        from symss_opt.cli.settings import Settings

        given = Settings(config, terms=terms, language=language).table("features")
    weights = profile_for(profile, given.get("language"))
    if (weights.features or {}).get("parser") == "spacy":
        _import_spacy_without_torch()
    result = symss_opt.explain(first, second, weights, terms=given.get("terms"))
    click.echo(json_text(result.to_dict()) if as_json else result.to_text(words=words))


def _import_spacy_without_torch() -> None:
    """Save two seconds: spaCy imports torch wherever it is installed, but its model needs none."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("spacy")
        finally:
            del sys.modules["torch"]
