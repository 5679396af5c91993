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

_SCALE = 10
_EXPLAIN = ("explain", "A fox chased the hen.", "The hen was chased by a fox.")


class Cost(NamedTuple):
    """A command's wall-clock time, and the peak memory of its largest process."""

    seconds: float
    gigabytes: float


def run(*arguments: str | Path, cache: str = "on") -> Cost:
    """Run ``symss`` in a new process."""
    command = [sys.executable, "-m", "symss_opt", *arguments]
    quiet = subprocess.DEVNULL
    started = time.perf_counter()
    environment = {**os.environ, "SYMSS_CACHE": cache}
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, env=environment) as process:
        # Unlike Popen.wait, this reports the peak memory of the process and its workers.
        # On Linux it is never below this process's own, so run this part before larger ones.
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - started, usage.ru_maxrss * unit / 1e9)


def write_copies(pairs: list[tuple[str, str]], n_copies: int, path: Path) -> Path:
    """Write the pairs several times over, with no sentence shared between two copies."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["sentence1", "sentence2"])
        for year in range(1990, 1990 + n_copies):
            writer.writerows([f"In {year}, {text}" for text in pair] for pair in pairs)
    return path


def start_up() -> list[Ratio]:
    """Time ``--help`` and a warm ``explain``, as the best of three runs."""
    figures = []
    for arguments, bound in [(("--help",), 0.5), (_EXPLAIN, 4)]:
        seconds = min(run(*arguments).seconds for _ in range(3))
        figures.append(at_most(f"`symss {arguments[0]}`, seconds", seconds, bound, "best of three"))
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
