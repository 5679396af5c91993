"""Load the custom terms that a flag or a config names."""

import pkgutil
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def load_terms(names: Any, folder: Path) -> list[Callable[..., Any]]:
    """Load each ``FILE.py:function`` or ``module:function``, from ``folder`` or from here."""
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise ValueError(f'terms must be a list such as ["mine.py:shouting"], not {names!r}.')
    return [_load(name, folder) for name in names]


def term_files(name: str, folder: Path) -> tuple[Path, Path]:
    """Give the two places where a term's file is looked for."""
    home = name.rpartition(":")[0]
    file = Path(home if home.endswith(".py") else f"{home.replace('.', '/')}.py").expanduser()
    return folder / file, file


def _load(name: str, folder: Path) -> Callable[..., Any]:
    home, _, function = name.rpartition(":")
    if not (home and function.isidentifier()):
        raise ValueError(f"Write the term {name!r} as FILE.py:function or module:function.")
    places = term_files(name, folder)
    found = next(filter(Path.is_file, places), None)
    if found is None and home.endswith(".py"):
        raise ValueError(f"Cannot load the term {name!r}: there is no file {places[0]}.")
    try:
        if found is None:
            return pkgutil.resolve_name(name)
        # As for a script, so that it can import its neighbours. A function loaded this way is
        # sent to workers whole, where one from a module would have to be found there.
        sys.path.append(str(found.parent.resolve()))
        defined = runpy.run_path(str(found))
    except Exception as error:
        raise ValueError(
            f"Cannot load the term {name!r}: {type(error).__name__}: {error}"
        ) from error
    if function not in defined:
        raise ValueError(f"Cannot load the term {name!r}: {found} defines no {function}.")
    return defined[function]
