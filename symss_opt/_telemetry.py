"""Keep other people's libraries from reporting on our users."""

import os

#: Each library reads its variable once, as it is imported.
OPT_OUTS = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # The hub's downloader, which older clients do not tell of the variable above.
    "HF_XET_TELEMETRY_ENABLED": "0",
}


def opt_out() -> None:
    """Set each of the variables that the user has not."""
    for name, value in OPT_OUTS.items():
        if not os.environ.get(name):
            os.environ[name] = value
