import subprocess
import sys

import pytest

from symss_opt._files import whole_file, write_text

WRITER = """
import sys, time
from symss_opt._files import whole_file

with whole_file(sys.argv[1]) as partial:
    partial.write_text("half")
    print("writing", flush=True)
    time.sleep(60)
"""


def test_a_rerun_removes_what_a_killed_run_left(tmp_path):
    command = [sys.executable, "-c", WRITER, tmp_path / "out.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    (tmp_path / ".partial-notes").touch()
    write_text(tmp_path / "out.csv", "whole")
    assert {path.name for path in tmp_path.iterdir()} == {"out.csv", ".partial-notes"}


def test_a_writer_that_is_still_at_work_is_left_alone(tmp_path):
    with whole_file(tmp_path / "out.csv") as partial:
        partial.write_text("slow")
        write_text(tmp_path / "out.csv", "quick")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["slow"]


def test_a_disk_without_locks_can_be_written(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(37, "No locks available")

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    write_text(tmp_path / "out.csv", "whole")
    assert (tmp_path / "out.csv").read_text() == "whole"


def test_a_full_disk_names_the_file_that_was_asked_for(tmp_path):
    with (
        pytest.raises(OSError, match="No space left") as error,
        whole_file(tmp_path / "out.csv") as outer,
        whole_file(outer),
    ):
        raise OSError(28, "Error writing bytes")
    assert (error.value.filename, list(tmp_path.iterdir())) == (str(tmp_path / "out.csv"), [])


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_has_its_permissions_from_the_first_byte(tmp_path, mode):
    (path := tmp_path / "out.csv").touch()
    path.chmod(mode)
    with whole_file(path) as partial:
        assert partial.stat().st_mode & 0o777 == mode
        write_text(partial, "private")
    assert (path.stat().st_mode & 0o777, path.read_text()) == (mode, "private")


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "out.csv").write_text("kept")
    monkeypatch.setattr("os.access", lambda *_: False)  # Root may write any file.
    with pytest.raises(PermissionError):
        write_text(path, "new")
    assert path.read_text() == "kept"


def test_a_link_is_followed_even_to_a_file_that_is_not_there_yet(tmp_path):
    (link := tmp_path / "out.csv").symlink_to("store/data")
    for text in ("first", "second"):
        with whole_file(link) as partial:
            assert partial.suffix == ".csv"
            partial.write_text(text)
        assert (link.is_symlink(), (tmp_path / "store/data").read_text()) == (True, text)


def test_the_longest_name_can_be_written(tmp_path):
    write_text(path := tmp_path / f"{'x' * 251}.csv", "whole")
    assert path.read_text() == "whole"
