"""The aligned method or the paper's: the roles, the penalties of its rules, and the claims."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from symss_opt._names import ROLES, feature_columns
from symss_opt.data.text import Pair
from symss_opt.features.chunks import as_json, read_parse, settle
from symss_opt.features.comparison import Claim, Comparison
from symss_opt.features.definition import Definition
from symss_opt.features.encoder import encoder_version, load_encoder, normalised_vectors
from symss_opt.features.fingerprints import (
    ENCODER_CODE,
    check_fingerprint,
    code_version,
    parse_fingerprint,
)
from symss_opt.features.jobs import FLOAT, BatchJob, Runner, unpacked
from symss_opt.features.sources.source import Batch, TermSource
from symss_opt.languages import load_language
from symss_opt.syntax import parser_signature
from symss_opt.syntax.cleaning import without_markup
from symss_opt.syntax.structures import Analysis

_CODE = (
    *("_names.py", "lexicon/**/*.py", "features/values/*.py", *ENCODER_CODE),
    *(f"features/{name}.py" for name in ("comparison", "definition", "fingerprints", "chunks")),
    *("features/sources/method.py", "features/sources/source.py"),
)
#: In characters of text.
_WORTH_COMPARING = 1_500_000


@dataclass(frozen=True)
class MethodSource(TermSource):
    """A method, with all that it reads."""

    method: str
    measure: Any
    parser: Any
    language: str
    #: A named encoder, whose vectors of words help the alignment.
    encoder: str | None = None
    #: Whether another source needs the claims, and the matches.
    with_claims: bool = False
    with_matches: bool = False

    @property
    def module(self) -> ModuleType:
        """The module that implements the method."""
        return import_module(f"symss_opt.features.{self.method}")

    @property
    def definitions(self) -> Sequence[Definition]:
        """The penalties of the method's rules."""
        return self.module.TERMS

    @property
    def columns(self) -> list[str]:
        """The roles' columns, and then the penalties."""
        return [*feature_columns(ROLES), *super().columns]

    @property
    def versions(self) -> dict[str, Any]:
        """Those of the parser, of WordNet and of the method."""
        parser = parser_signature(self.parser, self.language)
        return {"parser": parser, "wordnet": "3.0", "features": self.module.VERSION}

    @property
    def fingerprint(self) -> str | None:
        """The settings, the models and the code."""
        if callable(self.measure) or not (parse := parse_fingerprint(self.parser, self.language)):
            return None
        code = code_version(*_CODE, f"features/{self.method}.py", f"features/{self.method}/**/*.py")
        kept = self.with_claims, self.with_matches
        encoder = encoder_version(self.encoder)
        return f"{self.method} {self.measure} {kept} {parse} {encoder} {code}"

    def job(self, function: Any, fingerprint: str | None) -> BatchJob:
        """Describe a job whose function takes pairs, their parses, this source and its key."""
        worth = _WORTH_COMPARING if isinstance(self.parser, str) else None
        parser = self.parser, self.language
        return BatchJob(
            "Comparing", function, (self, fingerprint), "features", fingerprint, worth, 4, parser
        )

    def compute(self, batch: Batch, run: Runner) -> np.ndarray:
        """Return the rows, and give the batch its claims and matches if they are needed."""
        done = run(self.job(compare_chunk, self.fingerprint), batch.pairs)
        stored, width = [done[pair] for pair in batch.pairs], len(self.columns)
        end = width * FLOAT.itemsize
        for entry in stored if self.with_claims or self.with_matches else ():
            claims, _, matches = entry[end:].partition(b"\n")
            batch.claims.append([Claim((a, b), weight) for a, b, weight in json.loads(claims)])
            batch.matches.append(matches)
        return unpacked((entry[:end] for entry in stored), width)

    def compare(
        self, pairs: Sequence[Pair], analyses: Mapping[str, Analysis], detail: bool = False
    ) -> list[Comparison]:
        """Compare analysed texts; with ``detail``, name the words behind each term."""
        analyses = {text: replace(analysis, text=text) for text, analysis in analyses.items()}
        analysed = [(analyses[a], analyses[b]) for a, b in pairs]
        options: dict[str, Any] = {"detail": detail or self.with_matches}
        if self.method == "aligned":
            vectors = self.encoder and partial(normalised_vectors, load_encoder(self.encoder))
            options |= {"vectors": vectors, "with_claims": self.with_claims}
        comparisons: list[Comparison] = self.module.compare(analysed, self.measure, **options)
        writing = load_language(self.language).writing
        for (a, b), found in zip(pairs, comparisons, strict=True):
            if self.with_claims and not found.claims:
                whole = without_markup(a, writing), without_markup(b, writing)
                found.claims = [Claim(whole, 1.0)]
        return comparisons

    def explain(self, pair: Pair, written: Pair, found: Comparison) -> None:
        """Add nothing: `compare` finds the words as it goes."""


def compare_chunk(
    pairs: list[Pair], parses: dict[str, bytes], source: MethodSource, fingerprint: str | None
) -> dict[Pair, bytes]:
    """Store each pair's row, and after it the claims and the matches that are needed."""
    if fingerprint is not None:
        check_fingerprint(source.fingerprint, fingerprint)
    analyses = {text: read_parse(parse, source.language) for text, parse in parses.items()}
    entries = {}
    for pair, found in zip(pairs, source.compare(pairs, analyses), strict=True):
        entries[pair] = np.array(found.row, FLOAT).tobytes()
        if source.with_claims or source.with_matches:
            claims = [(*claim.passages, claim.weight) for claim in found.claims]
            entries[pair] += as_json(claims) + b"\n" + as_json(found.matches)
    settle()
    return entries
