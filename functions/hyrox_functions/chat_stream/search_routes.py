"""Search of the shared knowledge and the athlete's own."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from hyrox_coach.core.inputs import Count, Input, Label
from hyrox_coach.core.passage import Passage
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.core.web.paging import Page
from hyrox_coach.knowledge.retrieval.query import Fusion, SearchQuery
from hyrox_coach.knowledge.service import search

router = APIRouter(prefix="/v1/search", tags=["search"])


class SearchRequest(Input):
    query: str = Field(min_length=1, max_length=16_000, examples=["How do I pace the sled push?"])
    limit: Count = Field(10, ge=1, le=100)
    scope: Literal["all", "shared", "mine"] = "all"
    content_type: Label | None = Field(None, examples=["technique_guide"])
    metadata: dict[str, Any] | None = Field(None, examples=[{"station": "sled_push"}])
    """Only chunks whose metadata contains these keys and values."""
    relevant_only: bool | None = None
    """True leaves out each weak match, and false none. By default, none unless all are weak."""
    fusion: Fusion | None = None
    """By score, or by reciprocal rank. The default is the server's."""
    rerank: bool = True
    """False skips the cross-encoder, where the server has one."""


@router.post("")
async def search_knowledge(caller: SignedIn, request: SearchRequest) -> Page[Passage]:
    """The passages that best match, by keywords and by meaning. Empty if nothing is relevant."""
    query = SearchQuery(text=request.query, **request.model_dump(exclude={"query"}))
    return Page(items=await search.search_knowledge(caller, query))
