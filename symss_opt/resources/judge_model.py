"""Cross-encoders in safetensors form, from a folder or from the Hugging Face Hub."""

from pathlib import Path

from symss_opt._errors import ResourceError
from symss_opt.resources.hub import ModelKind

_TOKENIZER_FILES = (
    *("tokenizer*.json", "special_tokens_map.json", "added_tokens.json"),
    *("vocab.*", "merges.txt", "*.model"),
)


def judge_files(folder: Path) -> list[Path]:
    """Return the files that decide what a judge answers, its weights first."""
    weights = sorted(folder.glob("model*.safetensors"))
    tokenizer = sorted(path for pattern in _TOKENIZER_FILES for path in folder.glob(pattern))
    if not (weights and tokenizer and (folder / "config.json").is_file()):
        raise ResourceError(
            f"A judge needs config.json, a tokenizer and model.safetensors, which {folder} lacks. "
            "Pickled weights are never loaded: save the model again with save_pretrained, or pass "
            "an object with predict(pairs)."
        )
    return [*weights, folder / "config.json", *tokenizer]


JUDGES = ModelKind(
    name="judge",
    alias="nli",
    repository="cross-encoder/nli-deberta-v3-xsmall",
    # The shipped profile "judged" was fitted with this revision.
    revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
    # No code and no pickle is among them. The model's card says which languages it knows.
    wanted=("model*.safetensors*", "config.json", "README.md", *_TOKENIZER_FILES),
    files=judge_files,
    form="the safetensors",
    contents="config.json, tokenizer and model.safetensors",
)
