"""Models from a folder, or from the Hugging Face Hub into the cache."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from symss_opt._errors import ResourceError, import_extra
from symss_opt._files import is_disk_full
from symss_opt._progress import note
from symss_opt.resources.download import cause_of, with_retries
from symss_opt.resources.store import ensure, resource_path


@dataclass(frozen=True, kw_only=True)
class ModelKind:
    """One use of a model: which is the default, and which files it needs."""

    #: The name of the setting, and of the extra.
    name: str
    #: The short name of the default model, its repository and its pinned revision.
    alias: str
    repository: str
    revision: str
    #: Patterns of the files to download.
    wanted: tuple[str, ...]
    #: Lists the files of the weights, and raises a `ResourceError` for an incomplete folder.
    files: Callable[[Path], list[Path]]
    #: For messages: the form that is needed, and the files that make it.
    form: str
    contents: str

    def folder(self, name: str) -> Path:
        """Return the folder of a model, downloading it on first use."""
        if name != self.alias and Path(name).expanduser().is_dir():
            folder = Path(name).expanduser().resolve()
            self.files(folder)
            return folder
        repository, _, revision = (self.repository if name == self.alias else name).partition("@")
        if repository.count("/") != 1 or repository.startswith((".", "/", "~")):
            raise ValueError(
                f"Unknown {self.name} {name!r}. Give {self.alias!r}, an existing folder, or a "
                f"model's full name on huggingface.co, such as {self.repository!r}, with an "
                "optional @REVISION."
            )
        revision = revision or (self.revision if repository == self.repository else "main")
        full_name = f"{repository}@{revision}".removesuffix(f"@{self.revision}")
        resource = f"{self.name}-{full_name.replace('/', '--')}"
        return ensure(resource, partial(self._fetch, repository, revision, resource))

    def repair(self, resource: str) -> None:
        """Fetch a folder of the cache again, if it holds a model of this kind."""
        if resource.startswith(f"{self.name}-"):
            self.folder(resource.removeprefix(f"{self.name}-").replace("--", "/"))

    def _fetch(self, repository: str, revision: str, resource: str, staging: Path) -> None:
        hub = import_extra("huggingface_hub", self.name)
        note(f"Downloading the {self.name} {repository} to {resource_path(resource)}")

        def attempt() -> None:
            # Out of reach of its server, the client would trust an earlier attempt's files.
            shutil.rmtree(staging)
            staging.mkdir()
            hub.snapshot_download(
                repository, revision=revision, local_dir=staging, allow_patterns=list(self.wanted)
            )

        try:
            with_retries(attempt)
            self.files(staging)
        except Exception as error:  # The hub's errors share no base class across its versions.
            if is_disk_full(error):
                raise
            cause = "it has none" if isinstance(error, ResourceError) else cause_of(error)
            raise ResourceError(
                f"Could not get {self.form} of {repository} from huggingface.co ({cause}). Check "
                f"the name, or put its {self.contents} in a folder and give that folder as the "
                f"{self.name}."
            ) from error
        shutil.rmtree(staging / ".cache", ignore_errors=True)


def short_name(name: str) -> str:
    """Name a model without its owner, or a folder without the path to it."""
    # A revision such as refs/pr/2 has slashes too.
    return Path(name).name if Path(name).expanduser().is_dir() else name.split("/", 1)[-1]
