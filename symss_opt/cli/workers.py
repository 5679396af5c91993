"""Where the work is done: on this machine, or on a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from symss_opt._errors import import_extra
from symss_opt._progress import note

_PATIENCE_SECONDS = 10


@contextmanager
def workers_at(scheduler: str | None) -> Iterator[None]:
    """Send joblib's work to a Dask scheduler within the block, if one is named."""
    if scheduler is None:
        yield
        return
    from joblib import parallel_config

    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(scheduler, timeout=_PATIENCE_SECONDS)
    except (OSError, ValueError) as error:
        raise ConnectionError(
            f"No Dask scheduler answers at {scheduler}. Give the address that `dask scheduler` "
            "prints, such as tcp://HOST:8786."
        ) from error
    with client:
        if not client.nthreads():
            note(f"Waiting for a worker; start one with: dask worker {scheduler}")
            client.wait_for_workers(1)
        with parallel_config(backend="dask"):
            yield
