"""What the writer and the reader of our own workout CSV agree on."""

import re

TEXT_MARK = "'"
"""Put before text that a spreadsheet would run as a formula."""
NEEDS_TEXT_MARK = re.compile(r"[-=+@'\s＝＋－＠]")
WORKOUT_NUMBERS = ("duration_s", "distance_m", "rpe", "avg_hr", "max_hr", "calories")
SET_NUMBERS = ("weight_kg", "assistance_kg", "weight_entered", "reps")
SHARED_NAMES = ("distance_m", "duration_s", "rpe")
"""Fields of a set that a workout has too. Their columns begin with `set_`."""
