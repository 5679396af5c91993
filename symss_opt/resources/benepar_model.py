"""A benepar model: a folder of the user's, one that NLTK holds, or a download into the cache."""

import io
from functools import partial
from pathlib import Path

from symss_opt._errors import ResourceError, import_extra
from symss_opt._progress import note
from symss_opt.resources.download import download, from_any, unzip
from symss_opt.resources.store import ensure, file_digest

DEFAULT_MODEL = "benepar_en3"
WEIGHTS = "benepar_model.bin"

_RELEASES = "https://github.com/nikitakit/self-attentive-parser/releases/download/models"
_FILES = ("config.json", WEIGHTS)


def model_path(model: str = DEFAULT_MODEL) -> Path:
    """Return the folder of a model, given as a folder or as the name of a released one."""
    if _is_model(folder := Path(model).expanduser()):
        return folder
    if not _is_released(model):
        raise ResourceError(
            f"The benepar model {model!r} is neither a folder with {' and '.join(_FILES)} nor the "
            f"name of a released model, such as {DEFAULT_MODEL}."
        )
    import nltk.data

    installed = (Path(root, "models", model) for root in nltk.data.path)
    return next(filter(_is_model, installed), None) or ensure(model, partial(_fetch, model))


def model_version(model: str = DEFAULT_MODEL) -> str:
    """Name a model: a released one by its name, a folder by a digest of its weights."""
    folder = model_path(model)
    if folder != Path(model).expanduser():
        return model
    return f"model {file_digest((folder / WEIGHTS).resolve())[:12]}"


def repair(resource: str) -> None:
    """Fetch a folder of the cache again, if it is a released model's."""
    if _is_released(resource):
        ensure(resource, partial(_fetch, resource))


def _is_released(model: str) -> bool:
    return model.startswith("benepar_") and model.isidentifier()


def _is_model(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _FILES)


def _fetch(model: str, staging: Path) -> None:
    note(f"Downloading the benepar model {model} (once) ...")
    from_any(
        f"The benepar model {model}",
        {
            "its release": partial(_from_release, model),
            "benepar.download": partial(_from_benepar, model),
        },
        staging,
        f"On a machine with a network, run benepar.download({model!r}) in Python, and copy the "
        f"folder that it unpacks to {Path.home() / 'nltk_data' / 'models' / model} on this one.",
    )


def _from_release(model: str, scratch: Path) -> Path:
    # No checksum is published. The archive holds CRCs, and weights load as tensors only.
    return _found_in(unzip(download(f"{_RELEASES}/{model}.zip", scratch)))


def _from_benepar(model: str, scratch: Path) -> Path:
    import_extra("benepar", "benepar").download(
        model, str(scratch), quiet=True, raise_on_error=True, print_error_to=io.StringIO()
    )
    return _found_in(scratch)


def _found_in(scratch: Path) -> Path:
    for weights in scratch.rglob(WEIGHTS):
        if _is_model(weights.parent):
            return weights.parent
    raise ResourceError(f"the download holds no {WEIGHTS}")
