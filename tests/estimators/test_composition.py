"""The estimators among scikit-learn's other parts."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import make_pipeline, make_union

from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, read_pairs
from symss_opt.analysis import Split, evaluate_fit
from symss_opt.evolution import Objective

pytestmark = pytest.mark.filterwarnings("error")


def quick(kind=SyMSSClassifier, **settings):
    return kind(n_parents=5, n_offspring=20, n_generations=8, random_state=0, **settings)


@pytest.fixture(scope="module")
def data():
    pairs, y = read_pairs("sample")
    table = pd.DataFrame(pairs[::3], columns=["a", "b"])
    return table.assign(age=np.arange(len(table)), source="news"), y[::3]


def by_columns(method="aligned", **options):
    return ColumnTransformer([("text", RoleFeatures(method), ["a", "b"])], **options)


@pytest.mark.parametrize("kind", [SyMSSClassifier, SyMSSRegressor])
def test_prefixed_names_give_the_direct_fit(data, kind):
    table, y = data
    direct = quick(kind).fit(table[["a", "b"]], y)
    for step, X in ((by_columns(), table), (make_union(RoleFeatures()), table[["a", "b"]])):
        model = make_pipeline(step.set_output(transform="pandas"), quick(kind)).fit(X, y)
        assert model[-1].profile_ == direct.profile_
        assert model.predict(X).tolist() == direct.predict(table[["a", "b"]]).tolist()


@pytest.mark.parametrize("prefixed", [True, False])
def test_other_columns_are_named_and_left_out(data, prefixed):
    table, y = data
    step = by_columns(remainder="passthrough", verbose_feature_names_out=prefixed)
    model = make_pipeline(step.set_output(transform="pandas"), quick(features=RoleFeatures()))
    with pytest.warns(UserWarning, match="left out: .*age, .*source"):
        model.fit(table, y)
    direct = quick().fit(table[["a", "b"]], y)
    ours, theirs = model[-1].profile_, direct.profile_
    assert (ours.values, ours.threshold) == (theirs.values, theirs.threshold)
    assert ours.features == theirs.features
    assert model.predict_proba(table).tolist() == direct.predict_proba(table[["a", "b"]]).tolist()
    split = Split("table", table, y)
    assert evaluate_fit(model, split, split).metrics["accuracy"].iloc[0] == model.score(table, y)


def test_a_users_column_named_as_a_term_is_fitted(data):
    table, y = data
    table = table[["a", "b"]].assign(**{"bonus:hint": y})
    step = by_columns("paper", remainder="passthrough").set_output(transform="pandas")
    assert make_pipeline(step, quick()).fit(table, y)[-1].profile_.bonuses["hint"] > 0


@pytest.mark.parametrize("method", ["aligned", "paper"])
def test_our_matrix_without_its_names_is_refused(data, method):
    table, _ = data
    bare = by_columns(method).fit_transform(table)
    for X in (bare, pd.DataFrame(bare), np.column_stack([table["age"], bare]), bare[:4]):
        for fit in (quick().fit, Objective):
            with pytest.raises(ValueError, match=r'set_output\(transform="pandas"\)'):
                fit(X, np.arange(len(X)) % 2)


def test_our_bare_matrix_is_refused_beside_words_and_when_sparse(data):
    table, y = data
    bare = by_columns("aligned").fit_transform(table)
    for X in (np.column_stack([bare.astype(object), table["a"]]), csr_array(bare)):
        with pytest.raises(ValueError, match=r'set_output\(transform="pandas"\)'):
            quick().fit(X, y)


def test_a_wide_matrix_of_a_users_own_is_not_taken_for_ours():
    X = np.random.default_rng(0).random((200, 12)) + np.repeat([0, 2], [5, 7])
    assert len(quick(SyMSSRegressor).fit(X, X[:, 0]).weights_) == 12


def test_text_has_two_features_and_the_matrix_still_serves(data):
    table, y = data
    texts = table[["a", "b"]]
    matrix, model = RoleFeatures().transform(texts), quick().fit(texts, y)
    assert (model.n_features_in_, list(model.feature_names_in_)) == (2, ["a", "b"])
    for X in (matrix, matrix.to_numpy()):
        assert model.predict(X).tolist() == model.predict(texts).tolist()
    assert not hasattr(model.fit(texts.to_numpy(), y), "feature_names_in_")
    assert model.fit(matrix, y).n_features_in_ == matrix.shape[1]
    assert make_pipeline(RoleFeatures(), quick()).fit(texts, y).n_features_in_ == 2


@pytest.fixture(scope="module")
def skewed(custom_matrix):
    X, scores = custom_matrix(300)
    return X, np.where(scores > np.quantile(scores, 0.75), "same", "other")


@pytest.mark.parametrize(
    ("class_weight", "same", "other"), [({"same": 4}, 4, 1), ("balanced", 2, 2 / 3)]
)
def test_class_weights_are_sample_weights(skewed, class_weight, same, other):
    X, y = skewed
    weighted = quick(class_weight=class_weight).fit(X, y)
    assert weighted.profile_ == quick().fit(X, y, np.where(y == "same", same, other)).profile_
    assert (weighted.predict(X) == "same").sum() > (quick().fit(X, y).predict(X) == "same").sum()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"class_weight": "equal"}, "'balanced' or a dict"),
        ({"class_weight": {"sane": 2}}, "Did you mean 'same'"),
        ({"class_weight": {"same": -1}}, "above 0"),
        ({"class_weight": "balanced", "min_precision": 0.5}, "min_precision"),
    ],
)
def test_a_wrong_class_weight_is_refused(skewed, settings, cause):
    with pytest.raises(ValueError, match=cause):
        quick(**settings).fit(*skewed)
