"""A review of an athlete's last whole week, written into their private knowledge."""

from datetime import date, timedelta

from hyrox_coach.athletes.store.profiles import load_profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.jobs.service import JobKind
from hyrox_coach.core.jobs.store import Job
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.knowledge.service.notes import put_note
from hyrox_coach.memory.service.scribe import Scribe
from hyrox_coach.memory.store import summaries
from hyrox_coach.progress.service import analyse_progress

_PREFIX = "review/"
# Older ones would crowd the athlete's own documents out of a search.
_KEPT = timedelta(weeks=11)


async def review_week(runtime: Runtime, job: Job) -> None:
    assert job.user_id is not None
    caller, monday = Caller.signed_in(job.user_id, runtime), date.fromisoformat(job.key)
    sunday, profile = monday + timedelta(days=6), await load_profile(caller.sql)
    findings = (await analyse_progress(caller, profile, 7, "overall", sunday)).summary
    comment = await Scribe(runtime).comment_on_week(findings)
    title = f"Weekly training review, {monday.day} {monday:%B} to {sunday.day} {sunday:%B %Y}"
    text = "\n\n".join(filter(None, (" ".join(findings), comment)))
    await put_note(caller, f"{_PREFIX}{monday}", title, text, {"week": str(monday)})
    await summaries.delete_notes_before(caller.sql, _PREFIX, f"{_PREFIX}{monday - _KEPT}")


REVIEW_WEEK = JobKind(summaries.WEEKLY_REVIEW, review_week)
