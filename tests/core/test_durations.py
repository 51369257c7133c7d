import pytest

from hyrox_coach.core.durations import format_duration, parse_duration, parse_finish_time
from hyrox_coach.core.errors import Invalid

TYPED = {
    "4:32": 272,
    "85:10": 5110,
    "1:25:10": 5110,
    " 00:02:51 ": 171,
    "53:47.18": 3227,
    "1:39,6": 100,
    "1h25": 5100,
    "1 h 25 min 10 s": 5110,
    "1 hour and 25 minutes": 5100,
    "4m30": 270,
    "90s": 90,
    "1,5h": 5400,
}


@pytest.mark.parametrize(("typed", "seconds"), TYPED.items())
def test_a_time_is_read(typed, seconds):
    assert parse_duration(typed) == seconds


@pytest.mark.parametrize("typed", ["", "85", "4:75", "1:75:00", "-4:32", "soon", "4:3"])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(Invalid, match="not a time"):
        parse_duration(typed)


def test_a_short_finish_time_is_hours_and_minutes():
    assert [parse_finish_time(typed) for typed in ("1:25", "59:30")] == [5100, 3570]


def test_a_time_is_written():
    assert [format_duration(s) for s in (5, 272, 5110, -61)] == ["0:05", "4:32", "1:25:10", "-1:01"]
