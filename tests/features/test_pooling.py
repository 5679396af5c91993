import json

import numpy as np
import pytest

from symss_opt import RoleFeatures
from symss_opt._errors import ResourceError
from symss_opt.features import encoder
from symss_opt.features.pooling import check_steps, pool, read_steps
from symss_opt.resources.encoder_model import encoder_folder

STATES = np.array([[[1.0, 8.0], [4.0, 2.0], [1.0, 2.0], [2.0, 0.0]]])


def configure(folder, config, module="1_Pooling"):
    (folder / module).mkdir(exist_ok=True)
    (folder / module / "config.json").write_text(json.dumps(config))


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"pooling_mode": "cls"}, [1, 8]),
        ({"pooling_mode": "mean", "pooling_mode_cls_token": True}, [2, 3]),
        ({"pooling_mode": ["max", "lasttoken"]}, [4, 8, 2, 0]),
        ({"pooling_mode_max_tokens": True, "pooling_mode_mean_tokens": False}, [4, 8]),
        ({"pooling_mode_lasttoken": True}, [2, 0]),
        ({"pooling_mode_mean_sqrt_len_tokens": True}, [4, 6]),
        ({"pooling_mode_weightedmean_tokens": True}, [2, 1.8]),
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": True}, [1, 8, 2, 3]),
    ],
)
def test_each_mode_against_values_worked_by_hand(tmp_path, config, expected):
    configure(tmp_path, config)
    np.testing.assert_allclose(pool(STATES, read_steps(tmp_path)), [expected])


def test_modules_are_found_by_their_list(tmp_path):
    kinds = {"": "Transformer", "pool": "Pooling", "2_Normalize": "Normalize", "more": "Dense"}
    listed = [{"path": path, "type": f"sentence_transformers.{k}"} for path, k in kinds.items()]
    (tmp_path / "modules.json").write_text(json.dumps(listed))
    with pytest.raises(ResourceError, match="missing or damaged"):
        read_steps(tmp_path)
    configure(tmp_path, {"pooling_mode": "max"}, "pool")
    assert read_steps(tmp_path) == ("max", "Dense")


@pytest.mark.parametrize(("module", "step"), [("1_Pooling", "median"), ("2_Dense", "Dense")])
def test_a_step_that_cannot_be_taken_is_refused(tmp_path, module, step):
    configure(tmp_path, {"pooling_mode": "median"}, module)
    with pytest.raises(ResourceError, match=f"'{step}'.*SentenceTransformer"):
        check_steps(read_steps(tmp_path), tmp_path)


@pytest.mark.parametrize(("value", "expected"), [("4,2", 4), (" 3", 3), ("", 0), ("all", 0)])
def test_any_openmp_setting_gives_a_number_of_threads(monkeypatch, value, expected):
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert encoder._n_threads() == expected


@pytest.mark.extras
@pytest.mark.usefixtures("cache_folder")
def test_another_pooling_is_served_from_no_cache(tmp_path, pairs):
    folder = tmp_path / "model"
    folder.mkdir()
    for name in ("onnx", "tokenizer.json"):
        (folder / name).symlink_to(encoder_folder("minilm") / name)
    features = RoleFeatures(encoder=folder)
    mean = features.transform(pairs)
    configure(folder, {"pooling_mode": "max"})
    changed = features.transform(pairs)
    assert (changed != mean)["penalty:encoder_distance"].all()
    assert changed.attrs["symss"]["versions"]["encoder"].endswith(" max")
    configure(folder, {}, "2_Dense")
    with pytest.raises(ResourceError, match="Dense"):
        features.transform(pairs)
