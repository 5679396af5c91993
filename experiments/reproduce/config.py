"""What a researcher can vary, read from TOML."""

import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from symss_opt._errors import unknown_name
from symss_opt.lexicon import check_measure

DEFAULTS = Path(__file__).parents[2] / "configs" / "reproduce.toml"


class Config(BaseModel, frozen=True, allow_inf_nan=False):
    """The keys of ``configs/reproduce.toml``, which explains them."""

    parser: str
    measures: list[str] = Field(min_length=1)
    main_measure: str
    penalty_factors: list[Annotated[float, Field(ge=0)]] = Field(min_length=1)
    samples: int = Field(ge=2)
    sample_size: int = Field(ge=10, multiple_of=2)
    train: str
    test: str
    seed: int = Field(ge=0)
    n_jobs: int
    out: Path


def load_config(path: Path = DEFAULTS) -> Config:
    """Read a file's settings over the defaults."""
    values = tomllib.loads(DEFAULTS.read_text("utf-8")) | tomllib.loads(path.read_text("utf-8-sig"))
    for key in values.keys() - Config.model_fields.keys():
        raise unknown_name("setting", key, Config.model_fields)
    try:
        config = Config(**values)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{path}: {first['loc'][0]}: {first['msg']}.") from error
    for measure in (*config.measures, config.main_measure):
        check_measure(measure)
    return config
