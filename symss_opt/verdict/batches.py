"""The verdicts on many pairs: those that need a parse go through the cache and the workers."""

import json
from collections.abc import Sequence

from symss_opt.data.text import Pair
from symss_opt.features.batches import Workers
from symss_opt.features.recipes import check_recipe, code_version
from symss_opt.features.settings import FeatureSettings
from symss_opt.features.sources.method import MethodSource
from symss_opt.features.tasks import as_json, read_parse
from symss_opt.verdict.judging import able_judges, settled
from symss_opt.verdict.pair import decide, examine
from symss_opt.verdict.result import Referral, Verdict


def pair_verdicts(
    pairs: Sequence[Pair], settings: FeatureSettings, n_jobs: int | None, cache: bool | str
) -> list[Verdict]:
    """Give a verdict on each pair of checked texts, by the settings' parser, language and judge."""
    language, workers = settings.language, Workers(n_jobs, cache)
    judges = able_judges(settings.judge, language)
    source = FeatureSettings(parser=settings.parser, language=language).method_source

    def examined(left: list[Pair]) -> list[Verdict]:
        stored = workers.run(source.job(_examine_chunk, _recipe(source)), left)
        return [_read(stored[pair]) for pair in left]

    return settled(decide(pairs, language, examined), judges, workers.run)


def _recipe(source: MethodSource) -> str | None:
    recipe = source.recipe
    return recipe and f"verdict {recipe} {code_version('verdict/*.py')}"


def _examine_chunk(
    pairs: list[Pair], parses: dict[str, bytes], source: MethodSource, recipe: str | None
) -> dict[Pair, bytes]:
    check_recipe(_recipe(source), recipe)
    analyses = {text: read_parse(parse, source.language) for text, parse in parses.items()}
    return {(a, b): as_json(examine(a, b, analyses)) for a, b in pairs}


def _read(stored: bytes) -> Verdict:
    relation, reason, first, second, asked = json.loads(stored)
    referral = asked and Referral(tuple(map(tuple, asked[0])), asked[1])
    return Verdict(relation, reason, first and tuple(first), second and tuple(second), referral)
