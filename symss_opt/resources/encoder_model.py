"""Sentence encoders in ONNX form, from a folder or from the Hugging Face Hub."""

import shutil
from functools import partial
from pathlib import Path

from symss_opt._errors import ResourceError, import_extra
from symss_opt._files import is_disk_full
from symss_opt._progress import note
from symss_opt.resources.download import cause_of, with_retries
from symss_opt.resources.store import ensure, resource_path

#: The shipped profile ``semantic`` was fitted with this revision.
_MINILM, _MINILM_REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
_PREFIX = "encoder-"
_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_WANTED = (
    # A large model keeps its weights beside it, in model.onnx_data or the like.
    *(f"{name}{suffix}" for name in _MODEL_FILES for suffix in ("", "?data*")),
    *("tokenizer.json", "modules.json", "*_Pooling/config.json", "*_Dense/config.json"),
)


def model_files(folder: Path) -> list[Path]:
    """Return an encoder's ONNX file and any files of its weights; check for its tokenizer too."""
    for path in (folder / name for name in _MODEL_FILES):
        if path.is_file() and (folder / "tokenizer.json").is_file():
            return [path, *sorted(path.parent.glob(f"{path.name}?data*"))]
    raise ResourceError(
        f"An encoder needs tokenizer.json and {' or '.join(_MODEL_FILES)}, which {folder} lacks. "
        "Name a model that has an ONNX export, or pass an object with encode(list_of_texts)."
    )


def encoder_folder(name: str) -> Path:
    """Return the folder of the encoder ``name``, downloading it on first use."""
    import_extra("onnxruntime", "encoder")
    if name != "minilm" and Path(name).expanduser().is_dir():
        folder = Path(name).expanduser().resolve()
        model_files(folder)
        return folder
    repository, _, revision = (_MINILM if name == "minilm" else name).partition("@")
    if name.count("/") != (name != "minilm") or repository.startswith((".", "/", "~")):
        raise ValueError(
            f"Unknown encoder {name!r}. Give 'minilm', an existing folder, or a model's full "
            f"name on huggingface.co, such as {_MINILM!r}, with an optional @REVISION."
        )
    revision = revision or (_MINILM_REVISION if repository == _MINILM else "main")
    full_name = f"{repository}@{revision}".removesuffix(f"@{_MINILM_REVISION}")
    resource = _PREFIX + full_name.replace("/", "--")
    return ensure(resource, partial(_fetch, repository, revision, resource))


def mend(resource: str) -> None:
    """Fetch a folder of the cache again, if it is an encoder's."""
    if resource.startswith(_PREFIX):
        encoder_folder(resource.removeprefix(_PREFIX).replace("--", "/"))


def _fetch(repository: str, revision: str, resource: str, staging: Path) -> None:
    hub = import_extra("huggingface_hub", "encoder")
    note(f"Downloading the encoder {repository} to {resource_path(resource)}")

    def attempt() -> None:
        # Out of reach of its server, the client would take what an earlier attempt left for whole.
        shutil.rmtree(staging)
        staging.mkdir()
        hub.snapshot_download(
            repository, revision=revision, local_dir=staging, allow_patterns=list(_WANTED)
        )

    try:
        with_retries(attempt)
        model_files(staging)
    except Exception as error:  # The hub's errors share no base class across its versions.
        if is_disk_full(error):
            raise
        cause = "it has none" if isinstance(error, ResourceError) else cause_of(error)
        raise ResourceError(
            f"Could not get an ONNX export of {repository} from huggingface.co ({cause}). Check "
            "the name, or put its tokenizer.json and model.onnx in a folder and give that folder "
            "as the encoder."
        ) from error
    shutil.rmtree(staging / ".cache", ignore_errors=True)
