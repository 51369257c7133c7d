"""A Fireworks account: its ids, its refusals in plain words, and creating a thing once."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import fireworks
import httpx
from fireworks.types import Model

from hyrox_coach.core.errors import (
    CoachError,
    Conflict,
    Invalid,
    Misconfigured,
    NotFound,
    Unavailable,
)
from hyrox_coach.core.settings import Settings, required

T = TypeVar("T")

POLL_S = 10.0
_ID = re.compile(r"[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?")


def checked_id(name: str) -> str:
    if not _ID.fullmatch(name):
        raise Invalid(
            f"{name!r} cannot be a Fireworks id. Use up to 63 lower-case letters, digits and "
            "hyphens, beginning with a letter."
        )
    return name


def last_part(resource: str | None) -> str:
    return (resource or "").rpartition("/")[2]


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except fireworks.APIStatusError as error:
        raise _explain(error) from error
    except (fireworks.APIConnectionError, httpx.HTTPError) as error:
        # A signed upload address must not reach the terminal.
        raise Unavailable("Fireworks could not be reached. Run the command again.") from error
    except fireworks.FireworksError as error:
        raise CoachError(f"Fireworks: {error}") from error


def _explain(error: fireworks.APIStatusError) -> CoachError:
    body = error.body if isinstance(error.body, dict) else {}
    said = f"{body.get('message') or body.get('error') or error.message}"[:500]
    if error.status_code in (401, 403):
        return Misconfigured(
            f"Fireworks refused: {said} Check FIREWORKS_API_KEY and FIREWORKS_ACCOUNT_ID."
        )
    if error.status_code in (402, 412):
        return Misconfigured(f"Fireworks refused: {said} Check the account's billing.")
    if error.status_code == 429 or error.status_code >= 500:
        return Unavailable(f"Fireworks is not taking requests: {said} Run the command again.")
    kinds: dict[int, type[CoachError]] = {404: NotFound, 409: Conflict}
    return kinds.get(error.status_code, Invalid)(f"Fireworks refused: {said}")


def found(get: Callable[[], T]) -> T | None:
    with suppress(NotFound), explained():
        return get()
    return None


def create_once(get: Callable[[], T | None], create: Callable[[], T]) -> tuple[T, bool]:
    """The resource, and whether this call is known to have made it."""
    if existing := get():
        return existing, False
    try:
        with explained():
            return create(), True
    except CoachError:
        # Another run was quicker, or the SDK repeated a request whose reply was lost.
        if existing := get():
            return existing, False
        raise


def wait_for(check: Callable[[], T | None], what: str, timeout_s: float) -> T:
    deadline, pause_s = time.monotonic() + timeout_s, POLL_S / 10
    while not (result := check()):
        if time.monotonic() > deadline:
            raise Unavailable(f"{what} after {timeout_s / 60:g} min. Run the command again.")
        time.sleep(pause_s)
        pause_s = min(pause_s * 2, POLL_S)
    return result


class Account:
    def __init__(self, settings: Settings) -> None:
        key = required(settings.fireworks_api_key, "fireworks_api_key").get_secret_value()
        account = required(settings.fireworks_account_id, "fireworks_account_id")
        self.id = account.removeprefix("accounts/")
        self.sdk = fireworks.Fireworks(
            api_key=key, account_id=self.id, base_url=settings.fireworks_base_url
        )

    def path(self, kind: str, name: str) -> str:
        return name if name.startswith("accounts/") else f"accounts/{self.id}/{kind}/{name}"

    def model(self, name: str) -> Model:
        parts = self.path("models", name).partition("#")[0].split("/")
        model = found(lambda: self.sdk.models.get(parts[-1], account_id=parts[1]))
        if model is None:
            raise NotFound(f"Fireworks has no model {'/'.join(parts)}. It may have been retired.")
        return model
