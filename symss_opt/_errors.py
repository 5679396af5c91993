"""Errors that say what went wrong and what to do about it."""

import inspect
import sys
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from textwrap import shorten
from types import ModuleType
from typing import Any

from symss_opt._telemetry import opt_out

_SMALL_TORCH = "Without a GPU, first install torch's small CPU build, as pytorch.org shows. "


class ResourceError(OSError):
    """A model, a lexicon or a corpus is not on this machine and could not be fetched."""


def unknown_name(what: str, name: object, known: Iterable[str]) -> ValueError:
    """Build the error for a name that is not among the known ones, with the nearest of them."""
    known = list(known)
    nearest = get_close_matches(str(name), known, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return ValueError(f"Unknown {what} {name!r}.{hint} Choose from: {', '.join(known)}.")


def takes(function: Any, n_arguments: int, **named: Any) -> bool:
    """Tell whether something can be called with such arguments, as far as it says."""
    try:
        inspect.signature(function).bind(*[None] * n_arguments, **named)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True


def newer_format(path: object, version: object, known: int) -> ValueError:
    """Make the error for a file that a later version wrote."""
    return ValueError(
        f"{path} comes from a newer symss-opt: it has format {version}, and this version reads up "
        f"to {known}. Upgrade symss-opt."
    )


def brief(error: BaseException) -> str:
    """Give the start of another library's message, for quoting within one of ours."""
    first_sentence = " ".join(str(error).split()).partition(". ")[0]
    return shorten(first_sentence, 160, placeholder=" ...").rstrip(".") or type(error).__name__


def warn(message: str) -> None:
    """Warn at the user's own line, however deep in the package the cause was found."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("symss_opt."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that an optional extra installs, or say how to install it."""
    # Here, and not once at start-up, so that it holds in every worker of a cluster too.
    opt_out()
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if error.name == "onnxruntime" and sys.version_info >= (3, 15):
            raise ImportError(
                "This needs ONNX Runtime, which the 'encoder' extra installs only on Python 3.11 "
                "to 3.14. Use one of those, or see whether it has a build for yours by now: "
                "pip install onnxruntime"
            ) from error
        raise ImportError(
            f"This needs the {extra!r} extra ({error.name} is missing). "
            + _SMALL_TORCH * (error.name == "torch")
            + f'In a clone of symss-opt, run: pip install ".[{extra}]"'
        ) from error
