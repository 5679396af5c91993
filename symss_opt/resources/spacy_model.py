"""Find a spaCy pipeline, fetching the standard ones into the cache if need be."""

import hashlib
import json
import shutil
import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from symss_opt._errors import ResourceError
from symss_opt._files import cache_dir
from symss_opt._progress import note
from symss_opt.resources.download import download, from_any, unzip
from symss_opt.resources.store import ensure

MODEL_VERSION = "3.8.0"

# The weights are checked, and not the archive, so that one sum holds for every source.
_WEIGHTS = ("tok2vec/model", "tagger/model", "parser/model", "vocab/vectors", "morphologizer/model")
_SHA256 = {
    "en_core_web_md": "c10ad54fc2cd65d996e7a777c38fd254544df19412f0b80644d43088e3d01f1a",
    "en_core_web_sm": "a33605a4f233a0eed68e0ae0a408f1f217f3711adbb6f24ec7524e2fbaee1e0e",
    "es_core_news_md": "2e699420a5aea19cd0fbee4e9d2ebee08d9b7bfeb9533b823d19f8bed18718e8",
}
_CONDA_SECONDS = 900


def model_path(model: str) -> Path:
    """Return the folder of a pipeline, given as a folder or as a package name."""
    found = _on_this_machine(model)
    if found:
        return found
    if model not in _SHA256:
        raise ResourceError(
            f"The spaCy model {model!r} is neither an installed package nor a folder with a "
            f"config.cfg. Install it, or name one that is fetched for you: {', '.join(_SHA256)}."
        )
    return ensure(f"{model}-{MODEL_VERSION}", partial(_fetch, model))


def repair(resource: str) -> None:
    """Fetch a folder of the cache again, if it is a pipeline's."""
    if (model := resource.removesuffix(f"-{MODEL_VERSION}")) in _SHA256:
        ensure(resource, partial(_fetch, model))


def model_version(model: str) -> str:
    """Name the pipeline that `model_path` gives, fetching it but not loading it."""
    folder = model_path(model)
    meta = json.loads((folder / "meta.json").read_bytes())
    name = f"{meta['lang']}_{meta['name']} {meta['version']}"
    # A retrained pipeline keeps its name and version, so a user's folder is told by its weights.
    return f"{name} {_digest(folder)[:12]}" if Path(model).expanduser().is_dir() else name


def _on_this_machine(model: str) -> Path | None:
    places = [Path(model).expanduser()]
    if model.isidentifier() and (package := find_spec(model)):
        places += map(Path, package.submodule_search_locations or ())
    for place in places:
        for config in (*place.glob("config.cfg"), *place.glob(f"{place.name}-*/config.cfg")):
            return config.parent
    return None


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in filter(Path.is_file, (folder / name for name in _WEIGHTS)):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _fetch(model: str, staging: Path) -> None:
    note(f"Fetching the spaCy model {model} {MODEL_VERSION} into {cache_dir()} (once).")
    from_any(
        f"The spaCy model {model} {MODEL_VERSION}",
        {
            "spaCy's download": partial(_from_release, model),
            "conda-forge": partial(_from_conda, model),
        },
        staging,
        f"Download {_wheel_url(model)} on another machine and install it here with "
        f"`{Path(sys.executable).name} -m pip install FILE`, or unpack it anywhere and set the "
        f"parser to 'spacy:FOLDER/{model}'.",
    )


def _checked(model: str, scratch: Path) -> Path:
    for config in scratch.rglob(f"{model}-{MODEL_VERSION}/config.cfg"):
        if _digest(config.parent) == _SHA256[model]:
            return config.parent
    raise ResourceError("the weights do not match their checksum")


def _wheel_url(model: str) -> str:
    from spacy.about import __download_url__

    release = f"{model}-{MODEL_VERSION}"
    return f"{__download_url__}/{release}/{release}-py3-none-any.whl"


def _from_release(model: str, scratch: Path) -> Path:
    """Unpack the wheel that ``spacy download`` would install."""
    return _checked(model, unzip(download(_wheel_url(model), scratch)))


def _from_conda(model: str, scratch: Path) -> Path:
    client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if client is None:
        raise ResourceError("none of micromamba, mamba and conda is on PATH")
    note(f"Asking conda-forge for it, through {Path(client).name}.")
    options = ["--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"]
    package = f"spacy-model-{model}={MODEL_VERSION}"
    done = subprocess.run(
        [client, "create", *options, "--prefix", str(scratch / "env"), package],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_CONDA_SECONDS,
    )
    if done.returncode:
        raise ResourceError(f"{Path(client).name} ended with status {done.returncode}")
    return _checked(model, scratch)
