import hashlib
import json
import shutil
import zipfile

import pytest

from symss_opt._errors import ResourceError
from symss_opt.resources import spacy_model
from symss_opt.resources.models import repair_models
from symss_opt.resources.spacy_model import model_path, model_version

NAME = "en_test_tiny"
RELEASE = f"{NAME}-3.8.0"


def write_model(package, weights=b"weights"):
    folder = package / RELEASE
    (folder / "parser").mkdir(parents=True, exist_ok=True)
    (folder / "parser" / "model").write_bytes(weights)
    (folder / "config.cfg").touch()
    meta = {"lang": "en", "name": "test_tiny", "version": "3.8.0"}
    (folder / "meta.json").write_text(json.dumps(meta))
    return folder


@pytest.fixture
def wheel(server, tmp_path, monkeypatch):
    """Where to put the wheel that a loopback server offers; no conda client is on PATH."""
    (server.folder / RELEASE).mkdir()
    monkeypatch.setattr("spacy.about.__download_url__", server.url)
    monkeypatch.setitem(spacy_model._SHA256, NAME, hashlib.sha256(b"weights").hexdigest())
    monkeypatch.setenv("SYMSS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return server.folder / RELEASE / f"{RELEASE}-py3-none-any.whl"


def publish(wheel, weights=b"weights"):
    folder = write_model(wheel.parent / NAME, weights)
    with zipfile.ZipFile(wheel, "w") as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(wheel.parent))


def test_the_release_is_fetched_once_and_again_when_damaged(wheel, tmp_path):
    publish(wheel)
    weights = model_path(NAME) / "parser" / "model"
    assert weights.is_relative_to(tmp_path / "cache")
    weights.write_bytes(b"wei")
    assert (model_path(NAME) / "parser" / "model").read_bytes() == b"weights"
    wheel.unlink()
    assert model_version(NAME) == f"{NAME} 3.8.0"


def test_conda_is_the_second_source(tmp_path, request):
    copy = shutil.which("cp")
    request.getfixturevalue("wheel")
    write_model(tmp_path / "package" / NAME)
    client = tmp_path / "bin" / "mamba"
    client.parent.mkdir()
    script = f'while [ "$1" != --prefix ]; do shift; done; {copy} -R "{tmp_path}/package" "$2"'
    client.write_text(f"#!/bin/sh\n{script}\n")
    client.chmod(0o755)
    assert (model_path(NAME) / "config.cfg").is_file()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda wheel: None, "HTTP 404"),
        (lambda wheel: wheel.write_bytes(b"<html>"), "not a zip file"),
        (lambda wheel: publish(wheel, b"other weights"), "checksum"),
    ],
)
def test_a_failure_says_what_to_do_and_leaves_nothing(wheel, tmp_path, spoil, cause):
    spoil(wheel)
    with pytest.raises(ResourceError, match=rf"{cause}.*on PATH.*{wheel.name}.*pip install"):
        model_path(NAME)
    assert not list((tmp_path / "cache").rglob("config.cfg"))


def test_an_installed_package_comes_first(wheel, tmp_path, monkeypatch):
    folder = write_model(tmp_path / "site" / NAME)
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert model_path(NAME) == folder


def test_a_folder_is_told_by_its_weights(tmp_path):
    folder = write_model(tmp_path / NAME)
    assert model_path(str(folder)) == model_path(str(folder.parent)) == folder
    before = model_version(str(folder))
    write_model(tmp_path / NAME, b"retrained")
    assert model_version(str(folder)) != before


def test_an_unknown_model_is_not_looked_for_elsewhere():
    with pytest.raises(ResourceError, match="neither an installed package nor a folder"):
        model_path("en_no_such_model")


def test_a_model_that_is_not_in_use_is_repaired_too(wheel):
    publish(wheel)
    weights = model_path(NAME) / "parser" / "model"
    weights.write_bytes(b"WEIGHTS")
    repair_models()
    assert weights.read_bytes() == b"weights"


def test_a_disk_that_refuses_modes_takes_the_model(wheel, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(1, "Operation not permitted")

    publish(wheel)
    for name in ("chmod", "utime"):
        monkeypatch.setattr(f"os.{name}", refuse)
    assert (model_path(NAME) / "config.cfg").is_file()
