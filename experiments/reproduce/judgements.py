"""Experiments I and II (Tables 1 to 3): the measure against human judgements."""

from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np
import pandas as pd
from scipy import stats

from experiments.reproduce import printed
from experiments.reproduce.config import Config
from experiments.reproduce.protocol import EQUAL, paper_scores
from experiments.reproduce.tables import Table
from symss_opt import RoleFeatures, SyMSSRegressor, WeightProfile
from symss_opt._errors import ResourceError
from symss_opt._names import ROLES
from symss_opt._progress import note, show_progress
from symss_opt.data import experiment_one, experiment_two, experiment_two_matrix
from symss_opt.languages import load_language
from symss_opt.lexicon import prepare

MAIN_ROLES = list(ROLES[:4])
#: The stimuli's columns in each language. The people who judged them read the Spanish.
STIMULI = {"es": ["spanish1", "spanish2"], "en": ["sentence1", "sentence2"]}


def tables(config: Config) -> Iterator[Table]:
    """Reproduce Tables 1 to 3."""
    languages = _languages()
    yield _table_1(config, languages)
    evolved = similarity_weights(config)
    yield _table_2(evolved)
    yield _table_3(config, evolved)
    yield _from_text(config, languages)


def _languages() -> list[str]:
    """List the languages whose word lists can be had."""
    found = []
    for language in STIMULI:
        try:
            prepare(language)
            found.append(language)
        except ResourceError as error:
            note(f"The stimuli in {load_language(language).name} are left out. {error}")
    return found


def similarity_weights(config: Config, matrix: pd.DataFrame | None = None) -> dict[str, float]:
    """Evolve weights for Pearson's r on Experiment II."""
    norms, ratings = experiment_two_matrix()
    model = SyMSSRegressor(random_state=config.seed)
    with show_progress(False):
        return model.fit(norms if matrix is None else matrix, ratings).profile_.weights


def correlation(weights: Mapping[str, float], matrix: pd.DataFrame | None = None) -> float:
    """Return Pearson's r between Experiment II's ratings and the scores under these weights."""
    norms, ratings = experiment_two_matrix()
    scores = WeightProfile(weights=dict(weights)).score(norms if matrix is None else matrix)
    return float(stats.pearsonr(scores, ratings).statistic)


def shares(weights: Mapping[str, float]) -> dict[str, float]:
    """Scale the four main roles to sum to 1."""
    total = sum(weights[role] for role in MAIN_ROLES)
    return {role: weights[role] / total for role in MAIN_ROLES}


def order(values: pd.Series) -> str:
    """Write roles by their initials from the highest value down, as in ``"A>S=O>V"``."""
    groups = values.groupby(-values.round(9))
    return ">".join("=".join(role[0].upper() for role in group.index) for _, group in groups)


def _features(stimuli: pd.DataFrame, measure: str, language: str, config: Config) -> pd.DataFrame:
    # The configured parser is for the paraphrase corpus, and so for English.
    parser = config.parser if language == "en" else "spacy"
    features = RoleFeatures("paper", measure=measure, language=language, parser=parser)
    return features.transform(stimuli[STIMULI[language]])


def _table_1(config: Config, languages: list[str]) -> Table:
    rows = []
    for relation, stimuli in experiment_one().set_index("role").groupby("relation", sort=False):
        people = stimuli["rating"][MAIN_ROLES]
        scores = {"people": people, "Table 3 alone": 1 - pd.Series(shares(printed.SW.weights))}
        for language, measure in product(languages, config.measures):
            values = paper_scores(_features(stimuli, measure, language, config), printed.SW.weights)
            scores[f"{measure} {language}"] = pd.Series(values, stimuli.index)[MAIN_ROLES].round(9)
        for name, values in scores.items():
            rho = stats.spearmanr(values, people).statistic if values.nunique() > 1 else np.nan
            rows.append(
                {"set": relation, "judge": name, **values, "order": order(values), "ρ": rho}
            )
    return Table(
        "table1",
        "Table 1. Experiment I: similarity to the frame sentence when one role is replaced",
        pd.DataFrame(rows),
        "People give mean ranks, 4 being the most similar. They read the Spanish (es), of which "
        "the English (en) is the paper's translation. The measures use Table 3's weights and no "
        "penalty. “Table 3 alone” takes every replaced word to be equally unlike the original. "
        "ρ is Spearman's correlation with people.",
    )


def _table_2(evolved: dict[str, float]) -> Table:
    stimuli = experiment_two()
    matrix, _ = experiment_two_matrix()
    frame = pd.DataFrame(
        {
            "role": stimuli["role"],
            "words": stimuli["replaced"] + ", " + stimuli["replacement"],
            "word similarity": stimuli["word_similarity"],
            "human rating": stimuli["rating"] / 100,
            "printed weights": printed.SW.score(matrix),
            "evolved weights": WeightProfile(weights=evolved).score(matrix),
        }
    )
    return Table(
        "table2",
        "Table 2. Experiment II: ratings and scores",
        frame,
        "Word similarities are the human norms. Ratings are divided by 100.",
        decimals=3,
    )


def _table_3(config: Config, evolved: dict[str, float]) -> Table:
    # Only the object sentences ("yesterday") and the adverbial ones have an adverbial.
    own_roles, _ = experiment_two_matrix()
    own_roles.loc[experiment_two()["role"].isin(["subject", "verb"]), "adverbial"] = np.nan
    variants = [
        ("printed, Table 3", printed.SW.weights, None, printed.SW_CORRELATION),
        ("evolved", evolved, None, np.nan),
        ("equal", EQUAL, None, np.nan),
        ("printed, Table 6", printed.PW.weights, None, printed.PW_CORRELATION),
        ("evolved, own roles", similarity_weights(config, own_roles), own_roles, np.nan),
    ]
    rows = [
        {"weights": name, **shares(weights), "r": correlation(weights, matrix), "printed r": r}
        for name, weights, matrix, r in variants
    ]
    return Table(
        "table3",
        "Table 3. Weights for the similarity task, as shares of 1",
        pd.DataFrame(rows),
        "All four roles count in each of the 12 pairs, except under “own roles”, where a sentence "
        "without an adverbial has none. r is measured on the training pairs.",
        decimals=3,
    )


def _from_text(config: Config, languages: list[str]) -> Table:
    stimuli = experiment_two()
    rows = []
    for measure in config.measures:
        row: dict[str, object] = {"measure": measure}
        for language in languages:
            matrix = _features(stimuli, measure, language, config)
            for name, weights in [("equal", EQUAL), ("printed", printed.SW.weights)]:
                scores = paper_scores(matrix, weights)
                row[f"{name} weights, {language}"] = stats.pearsonr(scores, stimuli["rating"])[0]
        rows.append(row)
    return Table(
        "experiment2_from_text",
        "Experiment II from the sentences themselves (not in the paper)",
        pd.DataFrame(rows),
        "Pearson's r with the parser's roles, WordNet in place of the human norms, and no penalty, "
        "on the Spanish that people rated (es) and on its translation (en).",
        decimals=3,
    )
