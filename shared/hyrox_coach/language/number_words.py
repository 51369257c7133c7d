"""Small numbers that people write out."""

NUMBER_WORDS = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
NUMBER_WORD = "|".join(NUMBER_WORDS)
# What stands before "days ago" or "weeks".
HOW_MANY = rf"\d{{1,4}}|{NUMBER_WORD}|(?:a )?(?:couple(?: of)?|few)|an?"
_ROUGHLY = {"a": 1, "an": 1, "couple": 2, "few": 3}


def read_count(text: str) -> int:
    """The number in whatever `HOW_MANY` matches."""
    word = text.removeprefix("a ").removesuffix(" of")
    if word.isdecimal():
        return int(word)
    return _ROUGHLY.get(word) or NUMBER_WORDS.index(word) + 1
