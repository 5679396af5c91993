"""Work that waits for its first use: importing a name, and loading a model."""

from collections.abc import Callable, Mapping
from functools import lru_cache, wraps
from importlib import import_module
from threading import Lock
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")


def lazy_names(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """Build a package's ``__getattr__``, which imports each name from its home when it is used."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find


def loaded_once(load: Callable[Arguments, Loaded]) -> Callable[Arguments, Loaded]:
    """Remember the last few results. Threads that ask together wait for one load."""
    remembered: Any = lru_cache(maxsize=4)(load)
    lock = Lock()

    @wraps(load)
    def locked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Loaded:
        with lock:
            return remembered(*args, **kwargs)

    return locked
