"""A benepar model: a folder of the user's, one that NLTK holds, or a download into the cache."""

import hashlib
import io
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from symss_opt._errors import ResourceError, import_extra
from symss_opt._progress import note
from symss_opt.resources.store import ensure

DEFAULT_MODEL = "benepar_en3"
WEIGHTS = "benepar_model.bin"

_FILES = ("config.json", WEIGHTS)


def model_path(model: str = DEFAULT_MODEL) -> Path:
    """Return the folder of a model, given as a folder or as the name of a released one."""
    if _is_model(folder := Path(model).expanduser()):
        return folder
    if not (model.startswith("benepar_") and model.isidentifier()):
        raise ResourceError(
            f"The benepar model {model!r} is neither a folder with {' and '.join(_FILES)} nor the "
            f"name of a released model, such as {DEFAULT_MODEL}."
        )
    import nltk.data

    installed = (Path(root, "models", model) for root in nltk.data.path)
    return next(filter(_is_model, installed), None) or ensure(model, partial(_download, model))


def model_version(model: str = DEFAULT_MODEL) -> str:
    """Name a model: a released one by its name, a folder by a digest of its weights."""
    folder = model_path(model)
    if folder != Path(model).expanduser():
        return model
    weights = (folder / WEIGHTS).resolve()
    return f"model {_digest(weights, weights.stat().st_mtime_ns)[:12]}"


def _is_model(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _FILES)


@cache
def _digest(path: Path, _modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _download(model: str, staging: Path) -> None:
    benepar = import_extra("benepar", "benepar")
    note(f"Downloading the benepar model {model} (once) ...")
    with TemporaryDirectory(dir=staging) as scratch:
        unpacked = Path(scratch, "models", model)
        try:
            # NLTK's downloader, which benepar uses, verifies the archive's checksum.
            benepar.download(
                model, scratch, quiet=True, raise_on_error=True, print_error_to=io.StringIO()
            )
            if not _is_model(unpacked):
                raise ValueError(f"the download holds no {WEIGHTS}")
        except (OSError, ValueError) as error:
            raise ResourceError(
                f"The benepar model {model} could not be fetched "
                f"({' '.join(str(error).split())[:160]}). On a machine with a network, run "
                f"benepar.download({model!r}) in Python, and copy the folder that it unpacks to "
                f"{Path.home() / 'nltk_data' / 'models' / model} on this one."
            ) from error
        for path in unpacked.iterdir():
            path.rename(staging / path.name)
