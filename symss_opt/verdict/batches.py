"""The verdicts on many pairs: those that need a parse go through the cache and the workers."""

import json
from collections.abc import Sequence
from typing import Any

from symss_opt.data.text import Pair
from symss_opt.features.batches import from_parses
from symss_opt.features.cache import cache_mode
from symss_opt.features.settings import FeatureSettings, code_version, row_recipe
from symss_opt.features.tasks import check_recipe, read_parse
from symss_opt.verdict.pair import decide, examine
from symss_opt.verdict.result import Verdict


def pair_verdicts(
    pairs: Sequence[Pair], parser: Any, language: str, n_jobs: int | None, cache: bool | str
) -> list[Verdict]:
    """Give a verdict on each pair of checked texts."""
    settings = FeatureSettings(parser=parser, language=language)

    def examined(left: list[Pair]) -> list[Verdict]:
        mode = cache_mode(cache)
        stored = from_parses(_examine_chunk, left, settings, _recipe(settings), n_jobs, mode)
        return [_read(stored[pair]) for pair in left]

    return decide(pairs, language, examined)


def _recipe(settings: FeatureSettings) -> str | None:
    recipe = row_recipe(settings)
    return recipe and f"verdict {recipe} {code_version('verdict/*.py')}"


def _examine_chunk(
    pairs: list[Pair], parses: dict[str, bytes], settings: FeatureSettings, recipe: str | None
) -> dict[Pair, bytes]:
    check_recipe(_recipe(settings), recipe)
    analyses = {text: read_parse(parse, settings.language) for text, parse in parses.items()}
    return {(a, b): json.dumps(examine(a, b, analyses)).encode() for a, b in pairs}


def _read(stored: bytes) -> Verdict:
    relation, reason, first, second = json.loads(stored)
    return Verdict(relation, reason, first and tuple(first), second and tuple(second))
