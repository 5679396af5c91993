"""The folders of a saved index's models, so that it opens from any working directory."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from symss_opt.resources.encoder_model import ENCODERS
from symss_opt.resources.judge_model import JUDGES
from symss_opt.scoring import WeightProfile


def anchored(encoder: str, profile: WeightProfile) -> tuple[str, WeightProfile]:
    """Name each model that is a folder by its whole path."""
    return _renamed(
        encoder, profile, lambda name: str(Path(name).absolute()) if Path(name).is_dir() else name
    )


def found_from(index: Path, encoder: str, profile: WeightProfile) -> tuple[str, WeightProfile]:
    """Look for each folder that is not where it was, since it may have moved with the index."""

    def find(name: str) -> str:
        path = Path(name)
        if path.is_dir():
            return name
        # A relative name may be a model's on the hub, so no shorter part of it will do.
        starts = range(1, len(path.parts)) if path.is_absolute() else [0]
        tails = [Path(*path.parts[start:]) for start in starts]
        places = (base / tail for tail in tails for base in (index.absolute().parent, Path.cwd()))
        return str(next(filter(Path.is_dir, places), name))

    return _renamed(encoder, profile, find)


def _renamed(
    encoder: str, profile: WeightProfile, rename: Callable[[str], str]
) -> tuple[str, WeightProfile]:
    def model(name: Any) -> Any:
        if isinstance(name, list | tuple):
            return list(map(model, name))
        may_be_folder = isinstance(name, str) and name not in ("", ENCODERS.alias, JUDGES.alias)
        return rename(name) if may_be_folder else name

    features = dict(profile.features or {})
    features |= {name: model(features[name]) for name in ("encoder", "judge") if name in features}
    kind, _, name = str(features.get("parser")).partition(":")
    if name:
        features["parser"] = f"{kind}:{model(name)}"
    return model(encoder), replace(profile, features=features or None)
