from hyrox_coach.core.errors import CoachError


class CommandError(CoachError):
    """Ends a command with its detail, and no traceback."""

    default_code = "command_failed"


class NotRunning(CommandError):
    default_code = "not_running"

    def __init__(self, home: object) -> None:
        super().__init__(
            f"The coach is not running (HYROX_HOME is {home}). "
            "Start it with `hyrox-coach up --detach`, or with `make run` in another terminal."
        )


class Unreachable(CommandError):
    def __init__(self) -> None:
        super().__init__("The coach no longer answers. Check it with `hyrox-coach doctor`.")
