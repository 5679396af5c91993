"""Rules that hold for the package as a whole."""

import ast
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import symss_opt
from symss_opt.languages import CODES

PACKAGE = Path(symss_opt.__file__).parent
SOURCES = sorted(PACKAGE.rglob("*.py"))

# A room may import its own modules and those of the rows above it.
ORDER = [
    {"shared"},
    {"evolution"},
    {"resources", "languages"},
    {"data"},
    {"syntax", "lexicon"},
    {f"languages.{code}" for code in CODES},
    {"features"},
    {"scoring", "verdict"},
    {"explanation", "streaming"},
    {"fitting", "search"},
    {"estimators"},
    {"analysis"},
    {"report"},
    {"fronts"},
    {"cli"},
    {"__init__", "__main__"},
]
RANK = {room: rank for rank, rooms in enumerate(ORDER) for room in rooms}


@cache
def nodes(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports(path):
    """Every dotted name that a file imports, at any depth."""
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def room(name, inner="", *_):
    if name == "languages" and inner in CODES:
        return f"{name}.{inner}"
    name = symss_opt._HOMES.get(name, name).removesuffix(".py")
    return name if name in RANK or not name.startswith("_") else "shared"


def run_python(code, folder):
    environment = {**os.environ, "SYMSS_CACHE_DIR": str(folder)}
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=environment, text=True).split()


def test_imports_run_one_way():
    backward = []
    # That file only gathers public names, as the package's own __init__ does.
    for path in set(SOURCES) - {PACKAGE / "evolution" / "__init__.py"}:
        here = room(*path.relative_to(PACKAGE).parts)
        for name in imports(path):
            if name.startswith("symss_opt."):
                there = room(*name.split(".")[1:])
                if there != here and RANK[there] >= RANK[here]:
                    backward.append(f"{path.relative_to(PACKAGE)} imports {name}")
    assert backward == []


def test_shared_code_neither_imports_a_language_nor_names_one():
    naming = []
    for path in SOURCES:
        if not room(*path.relative_to(PACKAGE).parts).startswith("languages."):
            constants = {node.value for node in nodes(path) if isinstance(node, ast.Constant)}
            folders = {room(*name.split(".")[1:]) for name in imports(path) if "languages." in name}
            naming += [path.name] * bool(constants & set(CODES) or folders - {"languages"})
    # These say which is the default, which a corpus is in, and which WordNet is written in.
    assert naming == ["_names.py", "corpus_list.py", "wordnet.py"]


def test_no_modules_import_each_other_in_a_circle():
    modules = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in SOURCES
        if path.stem != "__init__"
    }
    graph = {
        module: {part for name in imports(path) for part in (name, name.rpartition(".")[0])}
        for module, path in modules.items()
    }
    assert set(TopologicalSorter(graph).static_order()) >= set(modules)


def test_a_class_name_has_one_meaning():
    names = [node.name for path in SOURCES for node in nodes(path) if type(node) is ast.ClassDef]
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_no_module_looks_a_later_room_up_by_name():
    looked_up = {
        (path.name, node.args[0].value)
        for path in SOURCES
        for node in nodes(path)
        if isinstance(node, ast.Call) and ast.unparse(node).startswith("import_module('symss_opt")
    }
    assert looked_up == set()


def test_nothing_is_stored_through_pickle():
    forbidden = re.compile(
        r"(cloudpickle|dill|shelve|marshal|diskcache)\b|pickle\.(?!UnpicklingError)"
        r"|joblib\.(load|dump|Memory)$|.*\.(read|to)_pickle$|allow_pickle=(?!False)"
    )
    for path in SOURCES:
        uses = [node for node in nodes(path) if isinstance(node, ast.Attribute | ast.keyword)]
        names = {*imports(path), *map(ast.unparse, uses)}
        assert list(filter(forbidden.match, names)) == [], path


@pytest.mark.parametrize("module", ["symss_opt", "symss_opt.cli"])
def test_importing_loads_no_heavy_library(module, tmp_path):
    loaded = run_python(f"import sys, {module}; print(*sys.modules)", tmp_path)
    assert not {"numpy", "pandas", "pydantic", "sklearn", "spacy", "nltk"} & set(loaded)


def test_importing_every_public_name_loads_no_model_and_fetches_nothing(tmp_path):
    loaded = run_python("import sys; from symss_opt import *; print(*sys.modules)", tmp_path)
    extras = {"benepar", "torch", "onnxruntime", "distributed"}
    assert not {"spacy", "nltk", "matplotlib", *extras} & set(loaded)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", symss_opt.__all__)
def test_every_public_name_has_a_docstring_with_an_example(name):
    assert ">>> " in getattr(symss_opt, name).__doc__


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'fit'"):
        symss_opt.fit  # noqa: B018
