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
