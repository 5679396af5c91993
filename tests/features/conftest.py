import pytest

from symss_opt.features import cache, chunks

PAIRS = [
    ("The dog bit the man.", "The man was bitten by the dog."),
    ("The dog bit the man.", "The man bit the dog."),
    ("A chef sliced the onions quickly.", "A cook cut the onions."),
    ("She said that the roof of the barn leaked.", "The barn's roof leaks."),
    ("Prices rose and wages fell.", "Wages dropped, but prices climbed in March."),
]


@pytest.fixture
def pairs():
    return list(PAIRS)


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    """An empty cache of parses and rows, while the resources stay where they are."""
    folder = tmp_path / "a cache?#"
    monkeypatch.setattr(cache, "cache_dir", lambda: folder)
    monkeypatch.delenv("SYMSS_CACHE", raising=False)
    return folder


@pytest.fixture
def parsed(monkeypatch):
    """The texts that the real parser is given in this process."""
    texts = []
    load_parser = chunks.load_parser

    class Recorder:
        def __init__(self, *which):
            self.parser = load_parser(*which)

        def parse(self, batch):
            texts.extend(batch)
            return self.parser.parse(batch)

    monkeypatch.setattr(chunks, "load_parser", Recorder)
    return texts
