import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data_dir():
    folder = os.environ.get("SYMSS_DATA_DIR")
    if not folder:
        pytest.skip("SYMSS_DATA_DIR is not set")
    return Path(folder).resolve()
