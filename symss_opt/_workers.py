"""How many workers are worth starting."""

from joblib import cpu_count
from joblib.parallel import (
    LokyBackend,
    MultiprocessingBackend,
    ThreadingBackend,
    get_active_backend,
)


def useful_jobs(n_jobs: int | None) -> int | None:
    """Ask for no more workers than this machine has cores, unless they run elsewhere."""
    backend, _ = get_active_backend()
    is_local = isinstance(backend, LokyBackend | MultiprocessingBackend | ThreadingBackend)
    return min(n_jobs, cpu_count()) if n_jobs and is_local else n_jobs
