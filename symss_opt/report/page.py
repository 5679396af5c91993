"""Fill in a template, and write it as one HTML file that needs nothing else."""

import os
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from symss_opt import __version__
from symss_opt._files import write_text


def write_page(template: str, path: str | os.PathLike[str], **context: Any) -> None:
    """Write the page, whole or not at all. Every value is escaped."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(context, version=__version__)
    write_text(path, environment.get_template(template).render())
