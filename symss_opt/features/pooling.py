"""How an encoder's token vectors become one vector, as sentence-transformers records it."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np

from symss_opt._errors import ResourceError

#: Each takes states of shape (n_texts, n_tokens, width), which have no padding, and the position
#: of their first token.
_MODES: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "cls": lambda states, _: states[:, 0],
    "max": lambda states, _: states.max(axis=1),
    "mean": lambda states, _: states.mean(axis=1),
    "mean_sqrt_len_tokens": lambda states, _: states.sum(axis=1) / np.sqrt(states.shape[1]),
    "weightedmean": lambda states, at: np.average(states, 1, np.arange(states.shape[1]) + at + 1),
    "lasttoken": lambda states, _: states[:, -1],
}
#: The older form has a flag for each mode.
_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
#: Normalising changes no cosine, and dropout is off outside training.
_HARMLESS = ("Transformer", "Normalize", "Dropout")


def read_steps(folder: Path) -> tuple[str, ...]:
    """Name what follows a folder's transformer: its pooling modes, and any other modules."""
    try:
        steps = [
            step
            for kind, path in _modules(folder)
            for step in (_modes(path / "config.json") if kind == "Pooling" else [kind])
            if step not in _HARMLESS
        ]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ResourceError(
            f"Cannot tell how the encoder in {folder} pools its tokens: its modules.json or its "
            "pooling's config.json is missing or damaged."
        ) from error
    return tuple(steps) or ("mean",)


def check_steps(steps: tuple[str, ...], folder: Path) -> None:
    """Refuse a step that `pool` cannot take, as leaving it out would give other vectors."""
    if unknown := [step for step in steps if step not in _MODES]:
        raise ResourceError(
            f"The encoder in {folder} has the step {unknown[0]!r} after its transformer, which is "
            "not supported. Export it with a sentence_embedding output, or pass the "
            "SentenceTransformer itself as the encoder."
        )


def includes_prompt(folder: Path) -> bool:
    """Say whether a folder's pooling takes in the tokens of a prompt."""
    configs = (path / "config.json" for kind, path in _modules(folder) if kind == "Pooling")
    return all(json.loads(path.read_bytes()).get("include_prompt", True) for path in configs)


def pool(states: np.ndarray, steps: tuple[str, ...], start: int = 0) -> np.ndarray:
    """Pool the tokens from ``start`` on by each mode, and join the results."""
    start = min(start, states.shape[1] - 1)
    return np.hstack([_MODES[step](states[:, start:], start) for step in steps])


def _modules(folder: Path) -> list[tuple[str, Path]]:
    if (folder / "modules.json").exists():
        listed = json.loads((folder / "modules.json").read_bytes())
        return [(module["type"].rpartition(".")[2], folder / module["path"]) for module in listed]
    return [(path.name[2:], path) for path in sorted(folder.glob("[0-9]_*")) if path.is_dir()]


def _modes(path: Path) -> list[str]:
    config = json.loads(path.read_bytes())
    if named := config.get("pooling_mode"):
        return [named] if isinstance(named, str) else list(map(str, named))
    flags = [flag for flag in config if flag.startswith("pooling_mode_") and config[flag]]
    return [_FLAGS.get(flag, flag) for flag in flags]
