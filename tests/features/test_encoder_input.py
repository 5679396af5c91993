import json

import numpy as np
import pytest

from symss_opt._errors import ResourceError
from symss_opt.features.encoder import encoder_signature, load_encoder
from symss_opt.features.encoder_input import EncoderInput
from symss_opt.features.pooling import pool
from symss_opt.resources.encoder_model import encoder_folder

PROMPTED = {"prompts": {"query": "query: ", "document": "passage: "}}
BY_DEFAULT = {"config_sentence_transformers": PROMPTED | {"default_prompt_name": "query"}}


def configured(folder, **files):
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder


@pytest.fixture
def model(tmp_path):
    for name in ("onnx", "tokenizer.json"):
        (tmp_path / name).symlink_to(encoder_folder("minilm") / name)
    return tmp_path


@pytest.mark.parametrize(
    ("files", "length", "prompt"),
    [
        ({}, 256, ""),
        ({"tokenizer_config": {"model_max_length": 512}}, 256, ""),
        ({"config": {"max_position_embeddings": 128}}, 128, ""),
        ({"modules": [], "tokenizer_config": {"model_max_length": 512}}, 512, ""),
        ({"modules": [], "tokenizer_config": {"model_max_length": 1e30}}, 256, ""),
        ({"sentence_bert_config": {"max_seq_length": 384}}, 384, ""),
        ({"config_sentence_transformers": PROMPTED | {"default_prompt_name": None}}, 256, ""),
        (BY_DEFAULT, 256, "query: "),
    ],
)
def test_the_length_and_the_prompt_are_the_models_own(tmp_path, files, length, prompt):
    found = EncoderInput.read(configured(tmp_path, **files))
    assert (found.max_tokens, found.prompt) == (length, prompt)
    assert bool(found.marks) == ((length, prompt) != (256, ""))


@pytest.mark.parametrize(
    "files",
    [
        {"sentence_bert_config": {"max_seq_length": "long"}},
        {"config_sentence_transformers": {"default_prompt_name": "absent"}},
    ],
)
def test_a_damaged_configuration_is_refused(tmp_path, files):
    with pytest.raises(ResourceError, match="damaged"):
        EncoderInput.read(configured(tmp_path, **files))


def test_tokens_after_an_unpooled_prompt_keep_their_positions():
    states = np.array([[[9.0], [1.0], [6.0]]])
    np.testing.assert_allclose(pool(states, ("mean", "weightedmean"), 1), [[3.5, 4]])


@pytest.mark.extras
def test_every_window_has_the_prompt_and_the_models_length(model):
    configured(model, **BY_DEFAULT, sentence_bert_config={"max_seq_length": 7})
    plain, own = load_encoder("minilm"), load_encoder(model)
    windows = plain.encode(["query: one two three", "query: four five six"])
    text = "one two three four five six"
    np.testing.assert_allclose(own.encode([text])[0], windows[0], atol=1e-6)
    np.testing.assert_allclose(own.encode_whole([text])[0], windows.mean(axis=0), atol=1e-6)
    assert " tokens:7 prompt:" in encoder_signature(model)
    assert encoder_signature("minilm") == "minilm sha256:759c3cd2b7fe"


@pytest.mark.extras
def test_a_pooling_may_leave_the_prompt_out(model):
    (model / "1_Pooling").mkdir()
    configured(model / "1_Pooling", config={"pooling_mode": "mean", "include_prompt": False})
    encoder = load_encoder(configured(model, **BY_DEFAULT))
    # After "[CLS] query :", an empty text has its last token alone.
    configured(model / "1_Pooling", config={"pooling_mode": "lasttoken"})
    np.testing.assert_allclose(encoder.encode([""]), load_encoder(model).encode([""]))


@pytest.mark.extras
def test_a_prompt_that_fills_the_window_is_refused(model):
    configured(model, **BY_DEFAULT, sentence_bert_config={"max_seq_length": 4})
    with pytest.raises(ResourceError, match="no room"):
        load_encoder(model).encode(["A text."])
