"""Small exports in each app's format, made up for these tests."""

import gzip
import io
import json
import struct
import zipfile
from datetime import UTC, datetime

from fitdecode.utils import compute_crc
from openpyxl import Workbook

from hyrox_coach.imports.engine.records import Options
from hyrox_coach.imports.engine.totals import totals_of
from hyrox_coach.imports.readers.reader import read_history

STRONG = "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds,Notes,Workout Notes,RPE"  # noqa: E501
HEVY = "title,start_time,end_time,description,exercise_title,superset_id,exercise_notes,set_index,set_type,weight_kg,reps,distance_km,duration_seconds,rpe"  # noqa: E501
FITNOTES = "Date,Exercise,Category,Weight,Weight Unit,Reps,Distance,Distance Unit,Time"
GARMIN = "Activity Type,Date,Favorite,Title,Distance,Calories,Time,Avg HR,Max HR"
STRAVA = "Activity ID,Activity Date,Activity Name,Activity Type,Elapsed Time,Distance,Filename,Elapsed Time,Moving Time,Distance"  # noqa: E501
CONCEPT2 = "Log ID,Date,Description,Work Time (Seconds),Rest Time (Seconds),Work Distance,Rest Distance,Type"  # noqa: E501
WHOOP = "Cycle start time,Cycle timezone,Resting heart rate (bpm),Heart rate variability (ms),Sleep onset,Wake onset,Asleep duration (min)"  # noqa: E501
WHOOP_WORKOUTS = "Cycle start time,Cycle timezone,Workout start time,Workout end time,Duration (min),Activity name,Average HR (bpm)"  # noqa: E501
OURA = "date,Sleep Score,Total Sleep Duration,Lowest Resting Heart Rate,Average HRV"
FIT_EPOCH = datetime(1989, 12, 31, tzinfo=UTC)


def lines(*rows):
    return "".join(f"{row}\n" for row in rows).encode()


def read(content, max_unpacked_bytes=200_000_000, **options):
    return read_history(
        io.BytesIO(content), Options(**options), max_unpacked_bytes=max_unpacked_bytes
    )


def totals(content, **options):
    return totals_of(read(content, **options))


def hevy_row(
    start="5 Jul 2025, 18:00", end="5 Jul 2025, 19:00", name="Squat (Barbell)", kg=100, reps=5
):
    return f'Legs,"{start}","{end}",,{name},,,0,normal,{kg},{reps},,,'


def garmin_row(start="2025-07-05 07:00:00", sport="Running", km="5.00", time="00:25:00", hr=150):
    return f'{sport},{start},false,Sometown {sport},"{km}",300,{time},{hr},175'


def strava_row(start="Jul 5, 2025, 7:00:00 AM", metres=5000.0, seconds=1500, file=""):
    rounded = f"{seconds},{metres / 1000:.2f}"
    return f'1,"{start}",Morning Run,Run,{rounded},{file},{seconds},{seconds},{metres}'


def whoop_row(woke="2025-07-04 07:00:00", minutes=480, hrv=60):
    return f"2025-07-03 23:00:00,UTCZ,50,{hrv},2025-07-03 23:00:00,{woke},{minutes}"


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def apple(*elements, prolog=""):
    return lines(
        '<?xml version="1.0" encoding="UTF-8"?>', prolog, "<HealthData>", *elements, "</HealthData>"
    )


def apple_run(
    inside="", attributes="", start="2025-07-05 07:00:00 +0200", end="2025-07-05 07:45:00 +0200"
):
    return (
        '<Workout workoutActivityType="HKWorkoutActivityTypeRunning" sourceName="Owner\'s Watch" '
        f'startDate="{start}" endDate="{end}" {attributes}>{inside}</Workout>'
    )


def apple_sleep(start, end, value="AsleepCore"):
    return (
        '<Record type="HKCategoryTypeIdentifierSleepAnalysis" '
        f'startDate="2025-07-{start}:00 +0200" '
        f'endDate="2025-07-{end}:00 +0200" value="HKCategoryValueSleepAnalysis{value}"/>'
    )


def gpx(*segments):
    """Points are metres north of a start, a minute apart. None has no position."""
    minutes = iter(range(60))

    def point(metres):
        place = "" if metres is None else f'lat="{48.123 + metres / 111_319.5:.7f}" lon="11.456"'
        return f"<trkpt {place}><time>2025-07-05T07:{next(minutes):02}:00Z</time></trkpt>"

    body = "".join(f"<trkseg>{''.join(map(point, each))}</trkseg>" for each in segments)
    return f"<gpx><trk><name>Sometown Running</name>{body}</trk></gpx>".encode()


def tcx(*laps, points=""):
    body = "".join(
        f'<Lap StartTime="2025-07-05T07:00:00Z "><TotalTimeSeconds>{seconds}</TotalTimeSeconds>'
        f"<DistanceMeters>{metres}</DistanceMeters><Track>{points}</Track></Lap>"
        for metres, seconds in laps
    )
    activity = f'<Activities><Activity Sport="Running">{body}</Activity></Activities>'
    return f"<TrainingCenterDatabase>{activity}</TrainingCenterDatabase>".encode()


def fit(*messages):
    """Each message is its number in the FIT profile, and its fields: number, struct code, value."""
    body = b""
    for number, fields in ((0, [(0, "B", 4)]), *messages):
        body += struct.pack("<BBBHB", 0x40, 0, 0, number, len(fields))
        for field, code, _ in fields:
            body += bytes((field, struct.calcsize(code), {"B": 0, "H": 0x84, "I": 0x86}[code]))
        body += b"\0" + b"".join(struct.pack(f"<{code}", value) for _, code, value in fields)
    content = struct.pack("<BBHI4s", 12, 16, 2100, len(body), b".FIT") + body
    return content + struct.pack("<H", compute_crc(content))


def fit_session(start="2025-07-05T07:00:00Z", sport=1, sub_sport=0, seconds=1500, metres=5000):
    if isinstance(start, str):
        start = int((datetime.fromisoformat(start) - FIT_EPOCH).total_seconds())
    fields = [(2, "I", start), (5, "B", sport), (6, "B", sub_sport)]
    return 18, [*fields, (8, "I", seconds * 1000), (9, "I", metres * 100)]


def fit_squats(kg, reps, active=True):
    return 225, [(3, "H", reps), (4, "H", kg * 16), (5, "B", active), (7, "H", 28)]


def account(**tables):
    manifest = {"format": "hyrox-coach-export", "version": 1}
    manifest["tables"] = {name: len(rows) for name, rows in tables.items()}
    members = {
        f"tables/{name}.jsonl": lines(*map(json.dumps, rows)) for name, rows in tables.items()
    }
    return zipped({"manifest.json": json.dumps(manifest), **members})


ONE_OF_EACH = {
    "strong": lines(
        STRONG, *["2025-07-05 18:00:00,Legs,29m,Squat (Barbell),1,42.5,20,0,0,,,8"] * 3
    ),
    "hevy": lines(HEVY, hevy_row(), hevy_row(name="Pull Up", kg="")),
    "fitnotes": lines(FITNOTES, "2025-07-05,Press (Each Side, Dumbbells),Shoulders,8.0,kgs,5,,,"),
    "garmin": lines(GARMIN, garmin_row(), garmin_row("2025-07-06 07:00:00", "Pool Swim", "1,000")),
    "strava": zipped({"activities.csv": lines(STRAVA, strava_row())}),
    "concept2": lines(CONCEPT2, "1,2025-07-05 07:04:00,1000m row,221.4,,1000,,RowErg"),
    "whoop": lines(WHOOP, whoop_row()),
    "oura": lines(OURA, "2025-07-04,80,28800,50,60", "2025-07-05,None,None,None,None"),
    "spreadsheet": lines("Date;Exercise;Sets;Reps;Weight", "25/07/2025;Deadlift;3;5;102,5 kg"),
    "hyrox_coach": lines(
        "workout_id,started_at,type,exercise,weight_kg,weight_entered,reps,prescribed",
        "5f0c1f4e-0a57-4a44-9d0e-0d7f4f0f7a11,2025-07-05T18:00:00+02:00,strength,Dip,10,10,5,{}",
    ),
    "apple_health": apple(apple_run(), apple_sleep("03 23:00", "04 07:00")),
    "fit": fit(fit_session(), fit_squats(60, 5)),
    "tcx": gzip.compress(tcx((1000, 300)), mtime=0),
    "gpx": gpx([0, 100, 200]),
}


async def send(athlete, content, status=200, headers=None, **params):
    response = await athlete.post("/v1/imports", content=content, params=params, headers=headers)
    assert response.status_code == status, response.text
    return response.json()


async def undo(athlete, result):
    assert (await athlete.delete(f"/v1/imports/{result['id']}")).status_code == 204


async def logged(athlete):
    """Oldest first."""
    return (await athlete.get("/v1/workouts", params={"limit": 200})).json()["items"][::-1]
