"""Verdicts on many pairs, and sketches of many texts, through the cache and the workers."""

import json
from collections.abc import Sequence

from symss_opt.data.text import Pair
from symss_opt.features.batches import Workers
from symss_opt.features.chunks import as_json, read_parse, settle
from symss_opt.features.fingerprints import check_fingerprint, code_version
from symss_opt.features.jobs import BatchJob
from symss_opt.features.settings import FeatureSettings
from symss_opt.features.sources.method import MethodSource
from symss_opt.verdict.judging import able_judges, settled
from symss_opt.verdict.pair import decide, examine
from symss_opt.verdict.result import Referral, Verdict
from symss_opt.verdict.sketches import Sketch, sketch_of

#: In characters of text.
_WORTH_SKETCHING = 1_000_000


def pair_verdicts(
    pairs: Sequence[Pair], settings: FeatureSettings, n_jobs: int | None, cache: bool | str
) -> list[Verdict]:
    """Give a verdict on each pair of checked texts, by the settings' parser, language and judge."""
    language, workers = settings.language, Workers(n_jobs, cache)
    judges = able_judges(settings.judge, language)
    source = FeatureSettings(parser=settings.parser, language=language).method_source

    def examined(left: list[Pair]) -> list[Verdict]:
        stored = workers.run(source.job(_examine_chunk, _verdicts_version(source)), left)
        return [_read(stored[pair]) for pair in left]

    return settled(decide(pairs, language, examined), judges, workers.run)


def text_sketches(
    texts: Sequence[str], language: str, n_jobs: int | None, cache: bool | str
) -> list[Sketch]:
    """Give each text its sketch."""
    version = _sketches_version(language)
    arguments = language, version
    job = BatchJob("Reading", _sketch_chunk, arguments, "features", version, _WORTH_SKETCHING, 8)
    stored = Workers(n_jobs, cache).run(job, texts)
    return [Sketch(*json.loads(stored[text])) for text in texts]


def _verdicts_version(source: MethodSource) -> str | None:
    method = source.fingerprint
    return method and f"verdict {method} {code_version('verdict/*.py')}"


def _sketches_version(language: str) -> str:
    folders = "syntax", "languages", "features/values", "verdict"
    return f"sketch {language} {code_version(*(f'{folder}/**/*.py' for folder in folders))}"


def _examine_chunk(
    pairs: list[Pair], parses: dict[str, bytes], source: MethodSource, version: str | None
) -> dict[Pair, bytes]:
    check_fingerprint(_verdicts_version(source), version)
    analyses = {text: read_parse(parse, source.language) for text, parse in parses.items()}
    stored = {(a, b): as_json(examine(a, b, analyses)) for a, b in pairs}
    settle()
    return stored


def _sketch_chunk(texts: list[str], language: str, version: str) -> dict[str, bytes]:
    check_fingerprint(_sketches_version(language), version)
    return {text: as_json(sketch_of(text, language)) for text in texts}


def _read(stored: bytes) -> Verdict:
    relation, reason, first, second, asked = json.loads(stored)
    referral = asked and Referral(tuple(map(tuple, asked[0])), asked[1])
    return Verdict(relation, reason, first and tuple(first), second and tuple(second), referral)
