"""Sentence encoders in ONNX form, from a folder or from the Hugging Face Hub."""

from pathlib import Path

from symss_opt._errors import ResourceError, import_extra
from symss_opt.resources.hub import ModelKind

_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_WANTED = (
    # A large model keeps its weights beside it, in model.onnx_data or the like.
    *(f"{name}{suffix}" for name in _MODEL_FILES for suffix in ("", "?data*")),
    *("tokenizer.json", "tokenizer_config.json", "config.json"),
    *("modules.json", "sentence_bert_config.json", "config_sentence_transformers.json"),
    *("*_Pooling/config.json", "*_Dense/config.json"),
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


ENCODERS = ModelKind(
    name="encoder",
    alias="minilm",
    repository="Xenova/all-MiniLM-L6-v2",
    # The shipped profile "semantic" was fitted with this revision.
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    wanted=_WANTED,
    files=model_files,
    form="an ONNX export",
    contents="model.onnx, all its .json files and its folder 1_Pooling (if it has one)",
)


def encoder_folder(name: str) -> Path:
    """Return the folder of the encoder ``name``, downloading it on first use."""
    import_extra("onnxruntime", "encoder")
    return ENCODERS.folder(name)
