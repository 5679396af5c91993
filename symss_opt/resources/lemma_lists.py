"""Lists of a language's lemmas by WordNet offset: under ``SYMSS_DATA_DIR``, or downloaded."""

import os
from functools import partial
from pathlib import Path

from symss_opt._progress import note
from symss_opt.resources.download import download, from_any
from symss_opt.resources.store import ensure, file_digest


def lemma_file(path: str, url: str, sha256: str) -> Path:
    """Return a list's file, whose checksum is right."""
    local = Path(os.environ.get("SYMSS_DATA_DIR", ""), path).expanduser()
    is_local = "SYMSS_DATA_DIR" in os.environ and local.is_file()
    if is_local and file_digest(local) == sha256:
        return local

    def fetch(staging: Path) -> None:
        note(f"Downloading the lemmas in {local.name} (once) ...")
        remedy = f"Put that file at {path} in a folder, and set SYMSS_DATA_DIR to the folder."
        if is_local:
            remedy = f"{local} is damaged or is another edition; replace it with that file."
        from_any(local.name, {url: partial(_download, url, sha256)}, staging, remedy)

    return ensure(f"lemmas-{sha256[:12]}", fetch) / local.name


def _download(url: str, sha256: str, scratch: Path) -> Path:
    return download(url, scratch, sha256).parent
