"""Why a write to a workout is refused: it is missing, deleted, or not as the writer last saw it."""

from dataclasses import dataclass
from uuid import UUID

from hyrox_coach.core.errors import Gone, NotFound, Stale
from hyrox_coach.workouts.engine.workout import Workout


def no_such_workout() -> NotFound:
    return NotFound("You have no workout with this id.", code="workout_not_found")


def workout_deleted() -> Gone:
    return Gone("This workout was deleted. Log it as a new one.", code="workout_deleted")


def workout_merged(present_id: UUID) -> Stale:
    return Stale(
        "This workout has been merged with one that you logged. Open it again.",
        code="workout_changed",
        workout_id=present_id,
    )


def set_deleted() -> Gone:
    return Gone("This set was deleted. Log it as a new one.", code="set_deleted")


def etag(workout: Workout) -> str:
    return f'"{workout.version}"'


def _lists(header: str, workout: Workout | None) -> bool:
    """A proxy that compresses a reply weakens its tag, and a list gives the version unquoted."""
    tags = {tag.strip().removeprefix("W/").strip('"') for tag in header.split(",")}
    return workout is not None and bool(tags & {"*", str(workout.version)})


@dataclass(frozen=True)
class Condition:
    """The headers of these names."""

    if_match: str | None = None
    if_none_match: str | None = None

    @property
    def names_a_version(self) -> bool:
        return self.if_match is not None and "*" not in self.if_match

    def check(self, workout: Workout | None) -> None:
        if self.if_match is not None and not _lists(self.if_match, workout):
            raise Stale(
                "This workout has changed since you opened it. Open it again.",
                code="workout_changed",
            )
        if self.if_none_match is not None and _lists(self.if_none_match, workout):
            raise Stale("This workout is in your log already.", code="workout_exists")


ALWAYS = Condition()
