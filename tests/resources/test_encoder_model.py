"""Fetching an encoder, with a stand-in for the hub's client."""

import sys
from fnmatch import fnmatch
from types import SimpleNamespace

import pytest

from symss_opt._errors import ResourceError
from symss_opt.features.encoder import encoder_signature
from symss_opt.resources.encoder_model import encoder_folder, model_files
from symss_opt.resources.models import repair_models

FILES = ["onnx/model.onnx", "onnx/model.onnx_data", "onnx/model_fp16.onnx", "tokenizer.json"]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    def snapshot_download(repository, *, revision, local_dir, allow_patterns):
        hub.asked.append((repository, revision))
        if hub.faults:
            (local_dir / "left over").touch()
            cause = OSError()
            cause.response = SimpleNamespace(status_code=hub.faults.pop())
            raise FileNotFoundError from cause
        for name in FILES:
            if any(fnmatch(name, pattern) for pattern in allow_patterns):
                (local_dir / name).parent.mkdir(exist_ok=True)
                (local_dir / name).write_text(name)

    hub = SimpleNamespace(snapshot_download=snapshot_download, asked=[], faults=[])
    monkeypatch.setitem(sys.modules, "huggingface_hub", hub)
    monkeypatch.setitem(sys.modules, "onnxruntime", SimpleNamespace())
    monkeypatch.setattr("symss_opt.resources.download._PAUSES", (0, 0))
    monkeypatch.setenv("SYMSS_CACHE_DIR", str(tmp_path))
    return hub


def test_minilm_is_pinned_and_any_model_can_be(hub):
    assert encoder_folder("minilm") == encoder_folder("Xenova/all-MiniLM-L6-v2")
    assert encoder_folder("some/model") != encoder_folder("some/model@v2")
    assert [revision[:7] for _, revision in hub.asked] == ["751bff3", "main", "v2"]


def test_a_revision_may_have_slashes(hub):
    assert encoder_signature("some/model@refs/pr/2").startswith("model@refs/pr/2 ")
    (encoder_folder("some/model@refs/pr/2") / "tokenizer.json").unlink()
    repair_models()
    assert hub.asked == [("some/model", "refs/pr/2")] * 2
    with pytest.raises(ValueError, match="Unknown encoder"):
        encoder_folder("model@refs/2")


def test_weights_beside_the_model_are_fetched_and_identify_it(hub):
    folder = encoder_folder("some/model")
    _, weights = model_files(folder)
    assert not (folder / "onnx/model_fp16.onnx").exists()
    before = encoder_signature(folder)
    weights.write_text("retrained")
    assert encoder_signature(folder) != before
    repair_models()
    assert encoder_signature(folder) == before


def test_a_busy_hub_is_asked_again_and_a_refusal_gives_its_status(hub):
    hub.faults += [503]
    assert not (encoder_folder("some/model") / "left over").exists()
    hub.faults += [401]
    with pytest.raises(ResourceError, match=r"other/model .*HTTP 401.*1_Pooling"):
        encoder_folder("other/model")
