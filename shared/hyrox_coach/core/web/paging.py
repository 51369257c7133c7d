"""Lists are `{items, next_cursor}`, newest first, paged by the last item's instant and id."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel

from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.inputs import refuse_unstorable

T = TypeVar("T")
Position = tuple[datetime, str]


class Page(BaseModel, Generic[T]):
    items: list[T]
    next_cursor: str | None = None


@dataclass(frozen=True)
class PageRequest:
    limit: int
    before: Position | None

    @property
    def fetch(self) -> int:
        """One more than the limit, which shows whether another page follows."""
        return self.limit + 1

    def page(self, fetched: Sequence[T], position: Callable[[T], Position]) -> Page[T]:
        items = list(fetched[: self.limit])
        if len(fetched) <= self.limit:
            return Page(items=items)
        instant, item_id = position(items[-1])
        cursor = base64.urlsafe_b64encode(f"{instant.isoformat()} {item_id}".encode())
        return Page(items=items, next_cursor=cursor.decode())


async def _page_request(
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: Annotated[str | None, Query(description="The last page's `next_cursor`")] = None,
) -> PageRequest:
    if not cursor:
        return PageRequest(limit, None)
    try:
        instant, item_id = base64.urlsafe_b64decode(cursor).decode().split(" ", 1)
        return PageRequest(limit, (datetime.fromisoformat(instant), refuse_unstorable(item_id)))
    except ValueError:
        raise Invalid("cursor: send a page's next_cursor unchanged.", field="cursor") from None


Paging = Annotated[PageRequest, Depends(_page_request)]
