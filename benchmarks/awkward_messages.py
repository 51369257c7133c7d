"""Messages for `message_cost`: what athletes usually send, and the worst that fits the limit."""

from itertools import count

LIMIT = 16_000

ORDINARY = (
    "What do Pro women push on the sled?",
    "I ran 5 km in 25 min today, RPE 7",
    "How should I pace my first race?",
    "What should I train today?",
    "Slept 7 hours, a bit sore, energy is good",
    "Any tips for wall balls? I fade after 50 reps.",
    "I train at 6 am and I am vegetarian. What should I eat before a race?",
    "What weight should I squat for 5 reps?",
    "How has my running gone this month?",
    "Give me splits for 1:25",
    "Can I wear headphones in the race?",
)

_RUNS = {
    "spaces": " ",
    "tabs": "\t",
    "newlines": "\n",
    "Windows line ends": "\r\n",
    "spaces and newlines": " \n",
    "no-break spaces": "\u00a0",
    "digits": "1",
    "spaced digits": "1 ",
    "decimals": "1.",
    "clock fields": "12:",
    "commas": ",",
    "spaced commas": ", ",
    "colons": ":",
    "full stops": ".",
    "question marks": "? ",
    "dashes": "-",
    "spaced dashes": " -",
    "underscores": "_",
    "bars": "| ",
    "brackets": "([",
    "angle brackets": "< ",
    "apostrophes": "a'",
    "one word": "a",
    "capitals": "Ab ",
    "combining marks": "\u0301\u0316",
    "ligatures": "\ufdfa",
    "emoji": "🏃\u200d♀\ufe0f",
}
_REPEATED = {
    "conjunctions": "and ",
    "openers": "ok so ",
    "pronouns": "i my ",
    "adverbs": "I usually just ",
    "questions": "how long what ",
    "stations": "sled push wall balls ski ",
    "divisions": "pro women open men doubles ",
    "rules": "how heavy is the sled penalty ",
    "runs": "ran 5k in 25 min ",
    "sets": "squat 5x5 100kg ",
    "intervals": "4 x 400m, ",
    "check-ins": "slept 7 hours sore tired hrv 60 ",
    "plans": "move my plan monday to tuesday skip ",
    "workouts": "give me a 30 min workout without ",
    "lifts": "what weight should i deadlift for 5 ",
    "progress": "my progress last 4 weeks ",
    "pacing": "pace splits for 1:25 predict ",
    "races": "I finished hyrox london in 1:25:10 ",
    "dates": "3 march 2026 yesterday ",
    "remembering": "remember that I train at 6 am ",
    "forgetting": "forget what I said about ",
    "undoing": "undo that ",
    "files": "my physio said week 3 pdf ",
    "profile": "I weigh 80 kg my goal is ",
    "pain": "my left knee hurts ",
    "symptoms": "no chest pain not dizzy ",
    "an emergency": "I have chest pain. ",
}
_RESULT = (
    "Running 1\t00:04:50\t120\n1000m SkiErg\t00:04:31\t98\nRunning 2\t00:05:01\t131\n"
    "50m Sled Push\t00:03:10\t77\nRunning 3\t00:05:20\t140\n50m Sled Pull\t00:05:02\t150\n"
    "Wall Balls\t00:07:12\t201\nRoxzone Time\t00:07:40\t160\nOverall Time\t01:28:14\t133\n"
)
# Numbered, so that no cache of one line serves the next.
_LINES = {
    "a spreadsheet, commas": "2026-11-{d:02},Back squat,{n},5,{d}.5,kg,RPE 8,felt fine\n",
    "a spreadsheet, tabs": "{n}\t{d}:30\t{d}.2\t\t\t\t148\t\t{n}\n",
    "a spreadsheet, padded": "Run {n}" + " " * 70 + "4:{d:02}" + " " * 70 + "\n",
    "a Markdown table": "| Week {n} | Tuesday | {d} km easy | 5:{d:02} |\n",
    "a row of times": "{d}:{d:02} ",
    "prose": "Week {n} went well enough, although the long run on Sunday dragged after {d} km "
    "and I think that the heat had more to do with it than my legs did. ",
    "short sentences": "I ran {n}. ",
    "short questions": "Why {n}? ",
    "facts": "I live in Town{n} and my dog is called Rex{n}. ",
    "a list": "- {n} wall balls\n",
    "German": "Ich bin am Tag {n} fünf Kilometer gelaufen und fühle mich großartig. ",
    "Russian": "Сегодня я пробежал {n} километров и чувствую себя хорошо. ",
    "Chinese": "我今天跑了{n}公里感觉很好",
    "Arabic": "ركضت {n} كيلومترات اليوم ",
}


def _filled(unit: str, start: str = "", end: str = "") -> str:
    room = LIMIT - len(start) - len(end)
    return start + (unit * (room // len(unit) + 1))[:room] + end


def _numbered(line: str) -> str:
    text, numbers = "", count(1)
    while len(text) < LIMIT:
        number = next(numbers)
        text += line.format(n=number, d=number % 28 + 1)
    return text[:LIMIT]


def awkward() -> dict[str, str]:
    messages = {f"{name} in a log": _filled(run, "ran 5k", "today") for name, run in _RUNS.items()}
    for name in ("spaces", "newlines", "digits", "spaced commas", "spaced dashes"):
        messages[f"{name} in a question"] = _filled(_RUNS[name], "How heavy is the sled", "push?")
        messages[f"{name} in a result"] = _filled(_RUNS[name], f"{_RESULT}Running 4", "5:10")
    for name, words in _REPEATED.items():
        messages[f"repeated {name}"] = _filled(words)
        messages[f"sentences of {name}"] = _filled(f"{(words * 600)[:590]}. ")
    messages |= {name: _numbered(line) for name, line in _LINES.items()}
    return messages | {"pasted results": _filled(_RESULT)}
