"""The command as a user meets it: start-up, and streaming at ten times MRPC's size."""

import csv
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from experiments.speed.ratio import Ratio, at_most
from symss_opt import read_pairs
from symss_opt.resources.spacy_model import model_path

_SCALE = 10
_TEXTS = ("A fox chased the hen.", "The hen was chased by a fox.")
#: spaCy imports torch wherever that is installed. This makes it start as it does without.
_NO_TORCH = "import sys; sys.modules['torch'] = None; "


class Cost(NamedTuple):
    """A command's wall-clock and processor time, and the peak memory of its largest process."""

    seconds: float
    cpu_seconds: float
    gigabytes: float


def run(*arguments: str | Path, cache: str = "on") -> Cost:
    """Run ``symss`` in a new process."""
    return _python("-m", "symss_opt", *arguments, cache=cache)


def _python(*arguments: str | Path, cache: str = "on") -> Cost:
    command = [sys.executable, *arguments]
    quiet = subprocess.DEVNULL
    started = time.perf_counter()
    environment = {**os.environ, "SYMSS_CACHE": cache}
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, env=environment) as process:
        # Unlike Popen.wait, this reports the peak memory of the process and its workers.
        # On Linux it is never below this process's own, so run this part before larger ones.
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    scale = 1 if sys.platform == "darwin" else 1024
    seconds = time.perf_counter() - started
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * scale / 1e9)


def write_copies(pairs: list[tuple[str, str]], n_copies: int, path: Path) -> Path:
    """Write the pairs several times over, with no sentence shared between two copies."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["sentence1", "sentence2"])
        for year in range(1990, 1990 + n_copies):
            writer.writerows([f"In {year}, {text}" for text in pair] for pair in pairs)
    return path


def start_up() -> list[Ratio]:
    """Time ``--help``, and one pair beside spaCy's own start, each as the best of three runs."""
    seconds = min(run("--help").seconds for _ in range(3))
    figures = [at_most("`symss --help`, seconds", seconds, 0.5, "best of three")]
    folder = str(model_path("en_core_web_md"))
    load = f"import spacy; spacy.load({folder!r}, exclude=['ner'])"
    first = f"import symss_opt; symss_opt.similarity(*{_TEXTS})"
    for name, ours, peer in [
        ("The first `similarity`", ("-c", first), load),
        ("The first `similarity` without torch", ("-c", _NO_TORCH + first), _NO_TORCH + load),
        ("`symss explain`", ("-m", "symss_opt", "explain", *_TEXTS), _NO_TORCH + load),
    ]:
        costs = [(_python(*ours), _python("-c", peer)) for _ in range(3)]
        took, spacy = (min(cost.cpu_seconds for cost in side) for side in zip(*costs, strict=True))
        detail = f"{took:.2f} s against {spacy:.2f} s of processor time"
        figures.append(at_most(f"{name}, over loading spaCy's model", took / spacy, 1.2, detail))
    return figures


def streaming(pairs: list[tuple[str, str]]) -> list[Ratio]:
    """Compare each streaming command on the pairs and on ten times as many, with no cache."""
    figures = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        files = [write_copies(pairs, n, folder / f"{n}.csv") for n in (1, _SCALE)]
        for command, more in [("features", ("--out", folder / "out.parquet")), ("score", ())]:
            small, large = (run(command, file, *more, cache="off") for file in files)
            ratio = large.seconds / small.seconds
            times = (
                f"{large.seconds:.0f} s for {_SCALE * len(pairs):,} pairs, "
                f"{small.seconds:.0f} s for {len(pairs):,}"
            )
            memory = f"{small.gigabytes:.2f} GB at a tenth of the size"
            figures += [
                at_most(f"`symss {command}`, time at ten times the size", ratio, 11, times),
                at_most(f"`symss {command}`, peak GB in one process", large.gigabytes, 1.5, memory),
            ]
    return figures


def measure() -> list[Ratio]:
    """Measure start-up, then streaming on all of MRPC."""
    return start_up() + streaming(read_pairs("mrpc")[0] + read_pairs("mrpc:test")[0])
