import gzip
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hyrox_coach.core.errors import Invalid
from hyrox_coach.imports.engine.reconciling import arrivals_of, reconcile

from tests.imports.exports import (
    ONE_OF_EACH,
    STRAVA,
    WHOOP_WORKOUTS,
    apple,
    lines,
    read,
    strava_row,
    tcx,
    totals,
    zipped,
)

UNITS = {"weight_unit": "kg", "distance_unit": "km"}
NOW = datetime(2026, 1, 1, tzinfo=UTC)
SAMPLES = ONE_OF_EACH | {
    "plain strava": lines(STRAVA, strava_row()),
    "plain tcx": tcx((1000, 300)),
    "whoop workouts": lines(
        WHOOP_WORKOUTS,
        "2025-07-03 23:00:00,UTCZ,2025-07-04 08:00:00,2025-07-04 08:21:18,21,Running,161",
    ),
    "own runs": lines(
        "Date,Start,Activity,Distance,Time,Sleep", "2025-03-25,07:00,Run,5,25:30,7:30"
    ),
}
ODD = [
    b"\0",
    b'"',
    b",",
    b";",
    b"\n",
    b"-",
    b"1e99",
    b"9" * 400,
    b"nan",
    b"0001",
    b"9999",
    b"<",
    b"&",
    b"\xff",
    "²٣".encode(),
    b":",
    b"-1",
]
CHANGES = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 5), st.sampled_from(ODD) | st.binary(max_size=3)),
    min_size=1,
    max_size=4,
)


@pytest.mark.parametrize("name", SAMPLES)
@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(changes=CHANGES, kept=st.just(1.0) | st.floats(0, 1))
def test_mangled_input_gives_a_result_or_a_refusal(name, changes, kept):
    content = bytearray(SAMPLES[name])
    for share, length, replacement in changes:
        at = int((1 - share) * len(content))
        content[at : at + length] = replacement
    with suppress(Invalid):
        reading = read(bytes(content[: int(kept * len(content))]), **UNITS)
        plan = reconcile(arrivals_of(reading.entries, "Europe/Berlin", NOW), (), (), ())
        assert len(plan.new) + len(plan.skipped) == len(reading.entries)
        assert all(0 <= (workout.duration_s or 0) <= 604_800 for workout in plan.new)


@pytest.mark.parametrize("name", ["strava", "apple_health", "fit", "tcx", "plain tcx", "gpx"])
def test_a_file_with_an_end_is_refused_wherever_it_is_cut(name):
    content = SAMPLES[name].rstrip(b"\n")
    for length in range(0, len(content), 3):
        with pytest.raises(Invalid):
            read(content[:length])


def test_a_table_is_refused_when_cut_before_its_last_column():
    content = SAMPLES["strong"]
    for length in range(content.rindex(b"2025") + 1, content.rindex(b",") + 1):
        with pytest.raises(Invalid, match="cut off: line 4"):
            read(content[:length], **UNITS)
    assert totals(content.rstrip(), **UNITS).sets == 3


def test_a_damaged_member_refuses_the_archive_and_is_named():
    with pytest.raises(Invalid, match=r"b\.fit: .*cut off"):
        read(zipped({"a.gpx": SAMPLES["gpx"], "b.fit": SAMPLES["fit"][:-9]}))


def test_entities_are_refused_unexpanded():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(Invalid, match="entities"):
        read(apple("&e9;", prolog=f'<!DOCTYPE HealthData [<!ENTITY e0 "ha">{levels}]>'))


def test_bombs_are_refused_however_they_are_nested():
    zeros = bytes(25_000_000)
    small = gzip.compress(b"<gpx>" + b" " * 8_000_000 + b"</gpx>")
    for bomb in (
        gzip.compress(zeros),
        zipped({"a.zip": zipped({"a": zeros})}),
        zipped(dict.fromkeys("abcd", small)),
    ):
        with pytest.raises(Invalid, match="200 times its size"):
            read(bomb)
    content = SAMPLES["gpx"]
    for _ in range(6):
        content = gzip.compress(content)
    with pytest.raises(Invalid, match="nested too deeply"):
        read(content)


def test_the_limit_on_unpacking_is_named():
    with pytest.raises(Invalid, match="HYROX_MAX_UNPACKED_BYTES"):
        read(SAMPLES["strava"], max_unpacked_bytes=50)
