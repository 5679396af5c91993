import os
import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from symss_opt.features import cache, cache_info, clear_cache
from symss_opt.features.cache import Cache, cache_mode

pytestmark = pytest.mark.usefixtures("cache_folder")

VALUES = {f"text {number}": b"parse %d " % number * 20 for number in range(700)}


def store(mode="on", fingerprint="fingerprint"):
    return Cache("parses", fingerprint, mode)


@pytest.fixture
def path(cache_folder):
    store().write(VALUES)
    return cache_folder / "parses.sqlite"


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_values_are_found_only_under_their_own_fingerprint(path):
    assert store().read([*VALUES, "absent"]) == VALUES
    assert store(fingerprint="another").read(VALUES) == {}


def test_keys_keep_texts_and_their_boundaries_apart():
    values = {("a b", "c"): b"1", ("a", "b c"): b"2", "a b c": b"3", "\ud800\0": b"4"}
    store().write(values)
    assert store().read(values) == values


@pytest.mark.parametrize(("mode", "fingerprint"), [("off", "r"), ("read-only", "r"), ("on", None)])
def test_nothing_is_created_unless_writing_is_on(cache_folder, mode, fingerprint):
    store(mode, fingerprint).write(VALUES)
    assert store(mode, fingerprint).read(VALUES) == {}
    assert not cache_folder.exists()


@pytest.mark.parametrize(
    ("argument", "variable", "mode"),
    [
        (True, "", "on"),
        (True, "off", "off"),
        (True, "read-only", "read-only"),
        ("read-only", "on", "read-only"),
        (False, "read-only", "off"),
    ],
)
def test_the_stricter_mode_wins(monkeypatch, argument, variable, mode):
    monkeypatch.setenv("SYMSS_CACHE", variable)
    assert cache_mode(argument) == mode


def test_a_mistyped_variable_is_refused(monkeypatch):
    monkeypatch.setenv("SYMSS_CACHE", "readonly")
    with pytest.raises(ValueError, match="Did you mean 'read-only'"):
        cache_mode(True)


DAMAGE = {
    "garbage": lambda path: path.write_bytes(b"not a database" * 500),
    "empty": lambda path: path.write_bytes(b""),
    "truncated": lambda path: os.truncate(path, path.stat().st_size // 2),
    "header": lambda path: path.write_bytes(
        b"SQLite format 3\0\x10\0\xff" + path.read_bytes()[19:]
    ),
    "changed value": lambda path: execute(path, "UPDATE entries SET value = x'00' WHERE rowid = 3"),
    "text value": lambda path: execute(path, "UPDATE entries SET value = CAST(x'ff' AS TEXT)"),
    "null value": lambda path: execute(path, "UPDATE entries SET value = NULL"),
    "other columns": lambda path: execute(path, "ALTER TABLE entries DROP COLUMN checksum"),
    "stray journal": lambda path: path.with_name(f"{path.name}-journal").write_bytes(b"x" * 5000),
}


def assert_heals():
    found = store().read(VALUES)
    assert found.items() <= VALUES.items()
    store().write(VALUES)
    assert store().read(VALUES) == VALUES


@pytest.mark.filterwarnings("ignore:.*cannot be written")
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_never_returned_and_heals(path, damage):
    DAMAGE[damage](path)
    assert_heals()


@pytest.mark.parametrize("seed", range(20))
def test_random_bytes_never_change_a_value(path, seed):
    generator = random.Random(seed)
    content = bytearray(path.read_bytes())
    for _ in range(generator.choice([1, 10, 100])):
        content[generator.randrange(generator.choice([4096, len(content)]))] ^= 0xFF
    path.write_bytes(content)
    for _ in range(2):
        assert store().read(VALUES).items() <= VALUES.items()
        store().write(VALUES)


def test_a_reader_leaves_a_damaged_file_alone(path):
    path.write_bytes(b"garbage" * 100)
    assert store("read-only").read(VALUES) == {}
    assert cache_info()[0].entries == 0
    assert path.read_bytes() == b"garbage" * 100


def test_a_read_only_folder_is_read_and_writes_are_dropped(path):
    path.chmod(0o444)
    path.parent.chmod(0o555)
    try:
        # Permissions do not bind the superuser, so there the mode stands in for them.
        read_only = store("read-only" if os.access(path, os.W_OK) else "on")
        assert read_only.read(VALUES) == VALUES
        read_only.write({"new": b"value"})
        assert store().read([*VALUES, "new"]) == VALUES
    finally:
        path.parent.chmod(0o755)


def test_a_folder_that_cannot_be_made_turns_the_cache_off(cache_folder):
    cache_folder.write_text("a file in the way")
    with pytest.warns(UserWarning, match=r"cannot be written.*SYMSS_CACHE_DIR"):
        store().write(VALUES)
    assert store().read(VALUES) == {}


def test_a_locked_file_is_not_taken_for_a_damaged_one(path, monkeypatch):
    monkeypatch.setattr(cache, "_LOCK_SECONDS", 0.01)
    with closing(sqlite3.connect(path)) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert store().read(VALUES) == {}
        with pytest.warns(UserWarning, match="cannot be written"):
            store().write({"new": b"value"})
    assert store().read(VALUES) == VALUES


WRITER = """
import sys
from symss_opt.features.cache import Cache
for number in range(40):
    values = {f"{sys.argv[1]} {number}": b"own", f"shared {number}": b"shared"}
    store = Cache("parses", "fingerprint", "on")
    store.write(values)
    assert store.read(values) == values
assert not {"numpy", "pandas", "spacy", "sklearn"} & set(sys.modules)
"""


def test_processes_and_threads_lose_nothing(cache_folder):
    environment = {**os.environ, "SYMSS_CACHE_DIR": str(cache_folder)}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, n], env=environment) for n in "abc"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: store().write({f"thread {number}": b"own"}), range(40)))
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert cache_info()[0].entries == 5 * 40


def test_info_counts_and_clear_removes_only_results(path):
    resource = path.parent / "resources" / "model"
    resource.mkdir(parents=True)
    parses, features, *_ = cache_info()
    assert (parses.kind, parses.entries, parses.size) == ("parses", 700, path.stat().st_size)
    assert (features.entries, features.size) == (0, 0)
    clear_cache()
    assert [info.entries for info in cache_info()] == [0, 0, 0, 0]
    assert resource.exists()


def test_the_oldest_entries_go_at_the_size_limit(path, monkeypatch):
    monkeypatch.setenv("SYMSS_CACHE_SIZE", "100 kB")
    for batch in range(20):
        newest = {f"{batch} {number}": bytes(500) for number in range(30)}
        store().write(newest)
        assert path.stat().st_size <= 80_000
        assert store().read(newest) == newest
    assert store().read(VALUES) == {}


def test_a_limit_below_one_entry_keeps_nothing(monkeypatch):
    monkeypatch.setenv("SYMSS_CACHE_SIZE", "0")
    store().write(VALUES)
    assert store().read(VALUES) == {}


@pytest.mark.parametrize("limit", ["large", "-1", "2 gigs"])
def test_a_limit_that_is_no_size_is_refused(monkeypatch, limit):
    monkeypatch.setenv("SYMSS_CACHE_SIZE", limit)
    with pytest.raises(ValueError, match=r"SYMSS_CACHE_SIZE .* 500MB"):
        store()


def test_windows_paths_become_addresses_with_no_host(path):
    assert cache._address(PureWindowsPath(r"C:\a b\c")) == "file:///C:/a%20b/c"
    assert cache._address(PureWindowsPath(r"\\host\share\c")) == "file:////host/share/c"
    # Here a leading double slash is only the root, so SQLite can be shown to take that form.
    like_a_share = PureWindowsPath(f"/{path}")
    with closing(sqlite3.connect(f"{cache._address(like_a_share)}?mode=ro", uri=True)) as db:
        assert db.execute("SELECT count(*) FROM entries").fetchone() == (len(VALUES),)
