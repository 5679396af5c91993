"""Load the terms that a flag or a config names."""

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


def _load(name: str, folder: Path) -> Callable[..., Any]:
    home, _, function = name.rpartition(":")
    if not (home and function.isidentifier()):
        raise ValueError(f"Write the term {name!r} as FILE.py:function or module:function.")
    file = Path(home if home.endswith(".py") else f"{home.replace('.', '/')}.py").expanduser()
    found = next((path for path in (folder / file, file) if path.is_file()), None)
    if found is None and home.endswith(".py"):
        raise ValueError(f"Cannot load the term {name!r}: there is no file {folder / file}.")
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
