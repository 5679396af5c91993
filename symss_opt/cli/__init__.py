"""The ``symss`` command.

Each command imports what it needs only when it runs, so that ``--help`` answers at once.
"""

import io
import sys

import click

from symss_opt import __version__
from symss_opt.cli.compare import compare
from symss_opt.cli.dedupe import dedupe
from symss_opt.cli.errors import PlainGroup
from symss_opt.cli.explain import explain
from symss_opt.cli.features import features
from symss_opt.cli.fit import fit
from symss_opt.cli.plan import plan
from symss_opt.cli.resources import cache, download
from symss_opt.cli.score import score
from symss_opt.cli.search import search
from symss_opt.cli.tradeoff import tradeoff


@click.group(
    cls=PlainGroup,
    commands=[
        fit,
        tradeoff,
        score,
        explain,
        dedupe,
        search,
        compare,
        plan,
        features,
        download,
        cache,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="symss-opt")
@click.option("--debug", is_flag=True, help="Show the traceback of an error.")
def main(debug: bool) -> None:
    """Learn how much each syntactic role counts when two sentences are compared.

    \b
      symss explain "The dog bit the man." "The man bit the dog."
      symss score pairs.csv
      symss fit paraphrase pairs.csv
      symss dedupe questions.csv
    """  # noqa: D301
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.FileIO):
            # Under PYTHONUNBUFFERED, a write that a full disk cuts short would raise nothing.
            buffered = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False))
            sys.stdout = io.TextIOWrapper(buffered, sys.stdout.encoding)
        # A terminal with a narrow encoding should still show the rest of a result.
        sys.stdout.reconfigure(errors="replace")
