"""Loads the fitted race model."""

from functools import cache

from pydantic import TypeAdapter, ValidationError

from hyrox_coach.content.files import read_content
from hyrox_coach.core.errors import Misconfigured
from hyrox_coach.races.engine.model import RaceModel


@cache
def load_race_model() -> RaceModel:
    try:
        return TypeAdapter(RaceModel).validate_json(read_content("race_model.json"))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise Misconfigured(f"race_model.json: {where}: {first['msg']}. Fit it again.") from None
