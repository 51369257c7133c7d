"""Confirming, declining and undoing what one chat's cards show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

import httpx
from rich.console import Console

from hyrox_cli.errors import CommandError, Unreachable
from hyrox_cli.http import reason
from hyrox_cli.terminal.cards import HOW_TO_LIFT, Card
from hyrox_cli.terminal.text import one_line


class Actions:
    def __init__(self, api: httpx.Client, console: Console, chat_id: str) -> None:
        self._api = api
        self._console = console
        self._chat_id = chat_id
        # By action id, in the order in which they were shown or confirmed.
        self._standing: dict[str, Card] = {}
        # Older proposals are out of reach, since a newer one may have corrected them.
        self._last_proposed: list[str] = []

    def note(self, cards: Sequence[Card]) -> None:
        shown = {card.action_id: card for card in cards if card.action_id}
        for action_id, card in shown.items():
            self._standing.pop(action_id, None)
            self._standing[action_id] = card
        if proposed := [action_id for action_id, card in shown.items() if card.pending]:
            self._last_proposed = proposed

    def waiting(self, number: int | None = None) -> dict[str, Card]:
        """The last proposals that are still pending, or the one that was shown with this number."""
        self._catch_up()
        return {
            action_id: card
            for place, action_id in enumerate(self._last_proposed, 1)
            if number in (None, place) and (card := self._standing.get(action_id)) and card.pending
        }

    def settle(self, number: int | None, *, confirm: bool) -> None:
        if not (waiting := self.waiting(number)):
            which = "" if number is None else f" with the number {number}"
            raise CommandError(f"No proposal{which} is waiting.")
        for action_id in waiting:
            (self.confirm if confirm else self.decline)(action_id)

    def confirm(self, action_id: str) -> None:
        done = self._post(action_id, "confirm")
        saved = Card.read(done["kind"], done["card"])
        proposed = self._standing.pop(action_id, saved)
        hold = saved.hold or proposed.hold
        self._standing[action_id] = replace(saved, hold=hold)
        self._console.print(
            f"Training is on hold. {HOW_TO_LIFT}" if hold else f"Confirmed: {saved.title}"
        )

    def decline(self, action_id: str) -> None:
        self._post(action_id, "decline")
        self._console.print(f"Declined: {self._standing.pop(action_id).title}. Nothing was saved.")

    def undo(self) -> None:
        waiting = self.waiting()
        ids = [key for key, card in self._standing.items() if key in waiting or not card.pending]
        if not ids:
            raise CommandError("There is nothing to undo in this chat.")
        card = self._standing[action_id := ids[-1]]
        if card.pending:
            raise CommandError(f"“{card.title}” is not saved. Type /decline to drop it.")
        if card.hold:
            del self._standing[action_id]
            raise CommandError(f"/undo does not lift a safety hold. {HOW_TO_LIFT}")
        reply = self._send("POST", _path(action_id, "undo"))
        if not reply.is_server_error:
            del self._standing[action_id]
        self._console.print(one_line(_body(reply).get("summary", f"Undone: {card.title}")))

    def lift_hold(self) -> None:
        _body(self._send("DELETE", "/v1/profile/hold"))
        self._console.print("Workouts are no longer on hold.")

    def _catch_up(self) -> None:
        """A "yes" or an "undo" in the chat, or a tap in the app, may have settled a card."""
        if not self._standing:
            return
        chat = _body(self._send("GET", f"/v1/chat/{self._chat_id}"))
        for part in (part for message in chat["messages"] for part in message["parts"]):
            data = part.get("data", {})
            if (action_id := data.get("action_id")) not in self._standing:
                continue
            if data.get("undone"):
                del self._standing[action_id]
            elif data.get("confirmed"):
                self._standing[action_id] = replace(self._standing[action_id], pending=False)

    def _post(self, action_id: str, verb: str) -> dict[str, Any]:
        return _body(self._send("POST", _path(action_id, verb)))

    def _send(self, method: str, path: str) -> httpx.Response:
        try:
            return self._api.request(method, path)
        except httpx.TransportError as error:
            raise Unreachable from error


def _path(action_id: str, verb: str) -> str:
    return f"/v1/actions/{quote(action_id, safe='')}/{verb}"


def _body(reply: httpx.Response) -> dict[str, Any]:
    if not reply.is_success:
        raise CommandError(reason(reply))
    return dict(reply.json()) if reply.content else {}
