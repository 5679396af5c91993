import hashlib

import pytest

from symss_opt._errors import ResourceError
from symss_opt.resources.download import download, from_any

SHA256 = hashlib.sha256(b"content").hexdigest()


@pytest.fixture
def fetch(server, tmp_path):
    (server.folder / "file.txt").write_bytes(b"content")
    staging = tmp_path / "staging"
    staging.mkdir()

    def fetch(url=f"{server.url}/file.txt", sha256=SHA256):
        sources = {"here": lambda scratch: download(url, scratch, sha256).parent}
        from_any("It", sources, staging, "Ask for it.")
        return (staging / "file.txt").read_bytes()

    return fetch


@pytest.mark.parametrize("faults", [[503, 500], [429], ["cut"]])
def test_a_passing_fault_is_outlasted(fetch, server, faults):
    server.faults += faults
    assert fetch() == b"content"
    assert len(server.asked) == len(faults) + 1


@pytest.mark.parametrize(("status", "n_attempts"), [(403, 1), (404, 1), (503, 3)])
def test_a_lasting_fault_is_named_by_its_status(fetch, server, status, n_attempts):
    server.faults += [status] * 5
    with pytest.raises(ResourceError, match=rf"^It could not .*here: HTTP {status}\). Ask"):
        fetch()
    assert len(server.asked) == n_attempts


def test_a_wrong_checksum_is_named(fetch):
    with pytest.raises(ResourceError, match=r"file\.txt has the wrong checksum"):
        fetch(sha256="0" * 64)


def test_a_dead_proxy_is_named_without_its_password(fetch, server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url.replace("//", "//ann:secret@"))
    monkeypatch.setenv("no_proxy", "none.invalid")
    server.shutdown()
    server.server_close()
    with pytest.raises(ResourceError, match="ProxyError, Connection refused") as error:
        fetch()
    assert "secret" not in str(error.value)
