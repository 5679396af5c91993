"""How well a claim's support finds the sentences of QAGS's summaries that people rejected."""

import zlib

import pandas as pd
from joblib import Parallel, delayed
from sklearn.metrics import roc_auc_score

from experiments.splits import data_file
from symss_opt import explain
from symss_opt._progress import note
from symss_opt.syntax.structures import overlap

SETS = {"CNN/DM": "qags/cnndm-half.jsonl", "XSum": "qags/xsum-half.jsonl"}


def checked_sentences(article: str, sentences: list[dict], profile: str = "judged") -> list[dict]:
    """Explain a whole summary, and give each of its sentences the worst claim that it is in."""
    claims = explain(article, " ".join(s["sentence"] for s in sentences), profile).claims
    rows, start = [], 0
    for sentence in sentences:
        end = start + len(sentence["sentence"])
        own = [c for c in claims if any(overlap(s, (start, end)) for s in c.second_spans)]
        votes = [response["response"] == "yes" for response in sentence["responses"]]
        rows.append(
            {
                "is_supported": 2 * sum(votes) > len(votes),
                "support": min(claim.support for claim in own),
                "contradicted": any(claim.verdict == "contradicted" for claim in own),
                # The method was developed on the other half.
                "held_out": zlib.crc32(article.encode()) % 2 == 1,
            }
        )
        start = end + 1
    return rows


def qags() -> pd.DataFrame:
    """Give the AUC of the support, and what is flagged below 0.5."""
    columns = {}
    for name, path in SETS.items():
        note(f"Checking the summaries of {name}")
        table = pd.read_json(data_file(path), lines=True)
        jobs = map(delayed(checked_sentences), table["article"], table["summary_sentences"])
        rows = pd.DataFrame([row for rows in Parallel(-1)(jobs) for row in rows])
        good, bad = rows[rows["is_supported"]], rows[~rows["is_supported"]]
        columns[name] = {
            "AUC, all articles": _area(rows),
            "AUC, the held-out half": _area(rows[rows["held_out"]]),
            "unsupported sentences below 0.5": _count(bad["support"] < 0.5),
            "supported sentences below 0.5": _count(good["support"] < 0.5),
            "supported sentences called contradicted": _count(good["contradicted"]),
        }
    return pd.DataFrame(columns)


def _area(rows: pd.DataFrame) -> str:
    return f"{roc_auc_score(rows['is_supported'], rows['support']):.3f}"


def _count(flags: pd.Series) -> str:
    return f"{flags.sum()} of {len(flags)}"
