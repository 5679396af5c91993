"""Run the examples in the README, in docs/ and in the docstrings of the public names.

A page's blocks run in order in one empty folder: ``python`` blocks as they are, ``pycon`` blocks
as doctests, and the ``$`` lines of ``console`` blocks in a shell. Other blocks are only shown.
"""

import doctest
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import symss_opt
from symss_opt import analysis, evolution, report, streaming
from symss_opt._errors import ResourceError
from symss_opt.lexicon import prepare

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
HOMES = (symss_opt, evolution, streaming, analysis, report)
PUBLIC = {name: getattr(home, name) for home in HOMES for name in home.__all__}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_doctest(source, namespace, name):
    # A page shows the blank lines within an output as they are; doctest wants them marked.
    source = (
        re.sub(r"\n\n(?=[^>\n])", "\n<BLANKLINE>\n", source) if name.endswith(".md") else source
    )
    test = doctest.DocTestParser().get_doctest(source, namespace, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    lines = []
    outcome = runner.run(test, out=lines.append, clear_globs=False)
    namespace.update(test.globs)
    assert not outcome.failed, "".join(lines)


def run_commands(source):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command in COMMAND.findall(source):
        # The Makefile's targets belong to a checkout, and include this very test.
        if not re.match(r"(\w+=\S* )*make\b", command):
            done = subprocess.run(
                command,
                shell=True,
                env={**os.environ, "PATH": path},
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, f"$ {command}\n{done.stderr}"


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    with suppress(ResourceError):  # A reader downloads these.
        prepare("es")
    # A reader has the bundled data only, and a relative SYMSS_DATA_DIR would not survive the move.
    monkeypatch.delenv("SYMSS_DATA_DIR", raising=False)
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.usefixtures("empty_folder")
@every_page
def test_the_examples_of_a_page_run(page):
    namespace = {"__name__": "__main__"}
    for language, source in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            exec(compile(source, page.name, "exec"), namespace)
        elif language == "pycon":
            run_doctest(source, namespace, page.name)
        elif language == "console":
            run_commands(source)


@pytest.mark.slow
@pytest.mark.usefixtures("empty_folder")
@pytest.mark.parametrize("name", PUBLIC)
def test_the_examples_of_a_docstring_run(name):
    for test in doctest.DocTestFinder().find(PUBLIC[name], name):
        run_doctest(test.docstring, {**test.globs, **PUBLIC}, test.name)


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@every_page
def test_links_lead_to_files_and_headings(page):
    for name, anchor in LINK.findall(prose(page)):
        target = page.parent / (name or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    names = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [name for name in names if name not in prose(PAGES[0])] == []


def fitted_figures(page):
    """Read the table that names the corpora's measures and the systems, either way round."""
    (table,) = (b for b in prose(page).split("\n\n") if "| with the encoder |" in b)
    head, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.split("\n")
    )
    return {
        frozenset((row[0], column)): cell.partition(" ")[0]
        for row in rows
        for column, cell in zip(head[1:], row[1:], strict=True)
    }


def test_the_readmes_fitted_figures_are_those_of_the_results():
    shown, measured = map(fitted_figures, (PAGES[0], ROOT / "docs/study/results.md"))
    assert len(shown) == 4 * 4
    assert shown.items() <= measured.items()
