"""One invented race, in each shape in which results are pasted."""

from itertools import accumulate

from hyrox_coach.races.engine.segments import SEGMENTS

TIMES = [281, 268, 298, 176, 318, 292, 321, 331, 334, 291, 333, 127, 339, 372, 366, 528, 427]
SPLITS = dict(zip(SEGMENTS, TIMES, strict=True))
TOTAL_S = sum(TIMES)
OFFICIAL = [
    *("1000m SkiErg", "50m Sled Push", "50m Sled Pull", "80m Burpee Broad Jump", "1000m Row"),
    *("200m Farmers Carry", "100m Sandbag Lunges", "Wall Balls"),
]
SHORT = ["SkiErg", "Sled Push", "Sled Pull", "Burpee BJ", "Row", "F. Carry", "S. Lunges"]


def clock(seconds):
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def labels(run="Running {}", stations=OFFICIAL, roxzone="Roxzone Time"):
    laps = ((run.format(lap), station) for lap, station in enumerate(stations, 1))
    return [*(label for lap in laps for label in lap), roxzone]


def summary(names=None, write=clock, without=()):
    rows = [
        f"{name}\t{write(time_s)}\t{'–' if place % 2 == 0 else 100 + place}"
        for place, (name, time_s) in enumerate(zip(names or labels(), TIMES, strict=True))
        if SEGMENTS[place] not in without
    ]
    closing = [f"Run Total\t{write(sum(TIMES[:16:2]))}\t212", f"Best Run Lap\t{write(281)}\t90"]
    return "\n".join(["Workout summary", "Split\tTime\tPlace", *rows, *closing])


def heading(total=None, race="2025 Valencia", division="HYROX - Saturday", penalty="–"):
    return (
        f"Athlete\tRow, Test\nBib Number\t101010\nAge Group\t35-39\nRace\t{race}\n"
        f"Division\t{division}\nJudging Decision\n*Bonus\t–\n*Penalty\t{penalty}\n"
        "Disqual Reason\t–\nInfo\t–\nOverall Time\nRank (M/W)\t812\nRank (AG)\t164\n"
        f"Overall Time\t{total or clock(TOTAL_S)}"
    )


def page(**facts):
    return f"{heading(**facts)}\n{summary()}"


def replay(stations=OFFICIAL, total="Total", columns=("day", "clock", "diff")):
    rows = []
    for lap, station in enumerate(stations[:7]):
        rows += [("Rox In", TIMES[2 * lap]), (f"{station} In", 25)]
        rows += [(f"{station} Out", TIMES[2 * lap + 1]), ("Rox Out", 36)]
    rows += [("Wall Balls In", TIMES[14]), (total, TIMES[15])]
    lines = ["Race replay", "Split\tTime Of Day\tTime\tDiff"]
    for (name, diff_s), clock_s in zip(rows, accumulate(s for _, s in rows), strict=True):
        cells = {"day": 37_200 + clock_s, "clock": clock_s, "diff": diff_s}
        lines.append("\t".join([name, *(clock(cells[column]) for column in columns)]))
    return "\n".join(lines)
