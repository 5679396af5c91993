"""Accuracy on Spanish, beside character tf-idf and the multilingual MiniLM."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from experiments.mix import SOURCES
from experiments.splits import Pairs, split_triples
from experiments.tf_idf import cosines
from symss_opt import WeightProfile

FEATURES = SOURCES["general-es"].features
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Scorer = Callable[[list[tuple[str, str]]], np.ndarray]


def character_tf_idf(train: Pairs) -> Scorer:
    """Score pairs by the cosine of their character 2- to 4-grams, weighted as in training."""
    texts = [text for pair in train.pairs for text in pair]
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4)).fit(texts)
    return partial(cosines, vectorizer)


@cache
def _model() -> tuple:
    # This model has no ONNX export, so it needs torch, which the benepar extra installs.
    from transformers import AutoModel, AutoTokenizer

    return AutoTokenizer.from_pretrained(MINILM), AutoModel.from_pretrained(MINILM).eval()


def multilingual_minilm(pairs: list[tuple[str, str]]) -> np.ndarray:
    """Score pairs by the cosine of their mean token vectors."""
    import torch

    tokenizer, model = _model()
    texts, vectors = sorted({text for pair in pairs for text in pair}, key=len), {}
    for start in range(0, len(texts), 64):
        batch = texts[start : start + 64]
        inputs = tokenizer(
            batch, padding=True, truncation=True, max_length=128, return_tensors="pt"
        )
        with torch.inference_mode():
            total = (model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(1)
        vectors.update(zip(batch, torch.nn.functional.normalize(total).numpy(), strict=True))
    return np.array([vectors[a] @ vectors[b] for a, b in pairs])


def general(pairs: list[tuple[str, str]]) -> np.ndarray:
    """Score pairs with the shipped profile."""
    return WeightProfile.load("general-es").score(FEATURES.transform(pairs))


def triples() -> pd.DataFrame:
    """Give the share of held-out model-written triples that each system puts in order."""
    train, test = split_triples("model-written Spanish")
    systems = {
        "general-es": general,
        "character tf-idf": character_tf_idf(Pairs(train.name, train.pairs, np.empty(0))),
        "multilingual MiniLM": multilingual_minilm,
    }
    shares = {}
    for name, score in systems.items():
        closer, farther = np.split(score(test.pairs), 2)
        shares[name] = f"{np.mean(closer > farther):.0%}"
    return pd.DataFrame(shares, index=[f"{len(test.table)} triples"])
