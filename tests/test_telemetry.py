import os
import subprocess
import sys

import pytest

from symss_opt._errors import import_extra
from symss_opt._files import cache_dir
from symss_opt._telemetry import OPT_OUTS

IN_A_WORKER = """
from joblib import Parallel, delayed

def encode():
    from symss_opt.features.encoder import load_encoder
    return load_encoder("minilm").encode(["A text."]).size

print(*Parallel(2)([delayed(encode)()]))
"""


def test_a_library_is_told_before_it_is_imported_unless_the_user_has_chosen(tmp_path, monkeypatch):
    (tmp_path / "nosy.py").write_text("import os\nSEEN = dict(os.environ)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(os, "environ", {"HF_HUB_DISABLE_TELEMETRY": "0"})
    seen = import_extra("nosy", "encoder").SEEN
    assert seen == OPT_OUTS | {"HF_HUB_DISABLE_TELEMETRY": "0"}


@pytest.mark.extras
def test_an_encoder_in_a_worker_writes_no_device_id(tmp_path):
    kept = {k: v for k, v in os.environ.items() if k not in OPT_OUTS and not k.startswith("XDG_")}
    moved = {"HOME": str(tmp_path), "SYMSS_CACHE_DIR": str(cache_dir())}
    printed = subprocess.check_output([sys.executable, "-c", IN_A_WORKER], env=kept | moved)
    assert (printed.split(), list(tmp_path.rglob("*onnxruntime*"))) == ([b"384"], [])


def test_a_python_without_onnx_runtime_is_told_which_have_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(sys, "version_info", (3, 15))
    with pytest.raises(ImportError, match=r"3\.11 to 3\.14"):
        import_extra("onnxruntime", "encoder")
