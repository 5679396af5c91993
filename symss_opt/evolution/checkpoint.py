"""The states of a fit's runs on disk, as JSON, in a folder named after the data and settings."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from symss_opt._files import write_text


class Checkpoint:
    """One file for each run. A missing or damaged file only means that its run starts afresh."""

    def __init__(self, root: str | os.PathLike[str], identity: Any) -> None:
        self._folder = Path(root).expanduser() / _digest(repr(identity))

    def load(self, name: str) -> dict[str, Any] | None:
        """Return the state that was last saved under a name."""
        try:
            saved = json.loads((self._folder / f"{name}.json").read_bytes())
            return saved["state"] if saved["check"] == _digest(json.dumps(saved["state"])) else None
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def save(self, name: str, state: dict[str, Any]) -> None:
        """Replace a run's state, whole or not at all."""
        text = json.dumps(state)
        write_text(
            self._folder / f"{name}.json", f'{{"check": "{_digest(text)}", "state": {text}}}'
        )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
