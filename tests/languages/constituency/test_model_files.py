"""Finding and fetching a model. Both of its sources are replaced, so no host is contacted."""

import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import nltk.data
import pytest

from symss_opt import extract_roles
from symss_opt._errors import ResourceError
from symss_opt.resources.benepar_model import WEIGHTS, model_path, model_version


@pytest.fixture(autouse=True)
def fresh_machine(server, tmp_path, monkeypatch):
    monkeypatch.setattr("symss_opt.resources.benepar_model._RELEASES", server.url)
    monkeypatch.setenv("SYMSS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])


def write_model(folder, weights=b"weights"):
    folder.mkdir(parents=True)
    (folder / "config.json").write_text("{}")
    (folder / WEIGHTS).write_bytes(weights)
    return folder


def use_downloader(monkeypatch, download):
    monkeypatch.setitem(sys.modules, "benepar", SimpleNamespace(download=download))


def test_default_model_is_downloaded_once_and_again_if_damaged(tmp_path, monkeypatch):
    asked = []

    def download(name, folder, **_):
        asked.append(name)
        write_model(Path(folder, "models", name))

    use_downloader(monkeypatch, download)
    folder = model_path()
    assert folder.is_relative_to(tmp_path / "cache")
    assert (model_path(), model_version(), asked) == (folder, "benepar_en3", ["benepar_en3"])
    (folder / WEIGHTS).write_bytes(b"cut")
    assert (model_path() / WEIGHTS).read_bytes() == b"weights"


@pytest.mark.parametrize("error", [ValueError("no\nroute"), OSError("disk full"), None])
def test_failed_download_says_what_to_put_where(tmp_path, monkeypatch, error):
    def download(*_, **__):
        if error:
            raise error

    use_downloader(monkeypatch, download)
    with pytest.raises(ResourceError, match=r"^.*benepar\.download.*nltk_data.*benepar_en3.*\Z"):
        model_path()
    assert not list((tmp_path / "cache").rglob("benepar_en3"))


def test_the_release_needs_no_nltk_downloader(server, tmp_path, monkeypatch):
    use_downloader(monkeypatch, None)
    write_model(tmp_path / "benepar_en3")
    shutil.make_archive(str(server.folder / "benepar_en3"), "zip", tmp_path, "benepar_en3")
    assert (model_path() / WEIGHTS).read_bytes() == b"weights"


def test_copy_in_nltk_data_needs_no_download(tmp_path, monkeypatch):
    use_downloader(monkeypatch, None)
    folder = write_model(tmp_path / "nltk_data" / "models" / "benepar_en3")
    assert model_path() == folder


@pytest.mark.parametrize("name", ["models/mine", "mine", "benepar_../x", "."])
def test_mistyped_folder_is_not_taken_for_a_download(monkeypatch, name):
    use_downloader(monkeypatch, None)
    with pytest.raises(ResourceError, match="neither a folder"):
        model_path(name)


def test_folder_is_known_by_its_weights(tmp_path):
    first, copy, other = (
        model_version(str(write_model(tmp_path / name, weights)))
        for name, weights in (("first", b"1"), ("copy", b"1"), ("other", b"2"))
    )
    assert first == copy != other


def test_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "benepar", None)
    with pytest.raises(ImportError, match=r"pip install .*\[benepar\]"):
        extract_roles("Dogs bark.", parser="benepar")
