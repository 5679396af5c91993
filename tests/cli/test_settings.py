import re
import tomllib
from pathlib import Path

import pytest

from symss_opt.cli.settings import TABLES, Settings

ROOT = Path(__file__).parents[2]
ESTIMATORS = ["similarity", "paraphrase", "ranking"]


def parameters(settings, name):
    return settings.role_features().get_params(), settings.estimator(name).get_params()


@pytest.mark.parametrize("name", ESTIMATORS)
def test_the_config_files_spell_out_the_defaults(name):
    path = ROOT / "configs" / f"{name}.toml"
    features, estimator = parameters(Settings(), name)
    assert parameters(Settings(path), name) == (features, estimator)
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    written = {*document, *document["features"], *document["evolution"], *document[name]}
    with_a_value = {name for name, value in (features | estimator).items() if value is not None}
    assert with_a_value - written == {"random_state"}


def test_the_config_files_list_every_setting():
    text = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("configs/*.toml"))
    listed = set(re.findall(r"^(?:# )?(\w+) = ", text, re.MULTILINE))
    assert {key for keys in TABLES.values() for key in keys} <= listed


@pytest.mark.parametrize(
    ("name", "fitness"), [("similarity", "pearson"), ("paraphrase", "grid_accuracy")]
)
def test_the_papers_config_serves_both_estimators(name, fitness):
    features, estimator = parameters(Settings(ROOT / "configs" / "paper.toml"), name)
    assert (features["method"], estimator["fitness"]) == ("paper", fitness)


def test_false_stands_for_none_and_tables_pass_through():
    text = "\ufeff[evolution]\npatience = false\n[evolution.bounds]\nverb = [0.2, 0.5]"
    Path("c.toml").write_text(text, encoding="utf-8")
    model = Settings(Path("c.toml")).estimator("similarity")
    assert (model.patience, model.bounds) == (None, {"verb": [0.2, 0.5]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[evolution]\nn_generation = 5", "Did you mean 'n_generations'?"),
        ("[feature]\nmethod = 'paper'", "Did you mean 'features'?"),
        ("sead = 1", "Did you mean 'seed'?"),
        ("seed = 1.5", "seed must be a whole number"),
        ("n_generatons = 5", "Did you mean 'n_generations', under [evolution]?"),
        ("method = 'paper'", "belongs under [features]"),
        ("[features]\nseed = 1", "belongs above the first table"),
        ("features = 'paper'", "is a table"),
        ("[features]\nmeasure = 'vectors'", "Did you mean 'vector'?"),
        ("[paraphrase]\nfitness = 'acuracy'", "Did you mean 'accuracy'?"),
        ("[evolution]\nn_parents = 'many'", "n_parents"),
        ("[evolution]\nn_offspring = 0", "n_offspring"),
        ("[features]\nmethod = paper", "line 2"),
    ],
)
def test_a_mistake_in_a_config_is_named(refusal, text, cause):
    Path("c.toml").write_text(text + "\n")
    assert cause in refusal("fit", "paraphrase", "sample", "--config=c.toml")
