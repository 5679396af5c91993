"""Sentence encoders in ONNX form, from a folder or from the Hugging Face Hub."""

import shutil
from pathlib import Path

from symss_opt._errors import ResourceError, import_extra
from symss_opt._progress import note
from symss_opt.resources.store import ensure, resource_path

_ALIASES = {"minilm": "Xenova/all-MiniLM-L6-v2"}
_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_WANTED = (*_MODEL_FILES, "tokenizer.json", "1_Pooling/config.json")


def model_file(folder: Path) -> Path:
    """Return the ONNX file of an encoder's folder, having checked for its tokenizer too."""
    for name in _MODEL_FILES:
        if (folder / name).is_file() and (folder / "tokenizer.json").is_file():
            return folder / name
    raise ResourceError(
        f"An encoder needs tokenizer.json and {' or '.join(_MODEL_FILES)}, which {folder} lacks. "
        "Name a model that has an ONNX export, or pass an object with encode(list_of_texts)."
    )


def encoder_folder(name: str) -> Path:
    """Return the folder of the encoder ``name``, downloading it on first use."""
    import_extra("onnxruntime", "encoder")
    if name not in _ALIASES and Path(name).expanduser().is_dir():
        folder = Path(name).expanduser().resolve()
        model_file(folder)
        return folder
    repository = _ALIASES.get(name, name)
    if repository.count("/") != 1 or repository.startswith((".", "/", "~")):
        raise ValueError(
            f"Unknown encoder {name!r}. Give 'minilm', an existing folder, or a model's full "
            "name on huggingface.co, such as 'Xenova/all-MiniLM-L6-v2'."
        )
    resource = f"encoder-{repository.replace('/', '--')}"

    def download(staging: Path) -> None:
        hub = import_extra("huggingface_hub", "encoder")
        note(f"Downloading the encoder {repository} to {resource_path(resource)}")
        try:
            hub.snapshot_download(repository, local_dir=staging, allow_patterns=list(_WANTED))
            model_file(staging)
        except Exception as error:  # The hub's errors share no base class across its versions.
            raise ResourceError(
                f"Could not get an ONNX export of {repository} from huggingface.co "
                f"({type(error).__name__}). Check the name, or put its tokenizer.json and "
                "model.onnx in a folder and give that folder as the encoder."
            ) from error
        shutil.rmtree(staging / ".cache", ignore_errors=True)

    return ensure(resource, download)
