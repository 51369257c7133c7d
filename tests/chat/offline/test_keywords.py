import pytest

from hyrox_coach.language.excerpts import keywords


@pytest.mark.parametrize(
    "forms",
    [
        "knee knees",
        "calorie calories",
        "press presses pressing",
        "morning mornings",
        "speed speeds",
        "lunge lunges lunging",
        "run runs running runner runners",
        "injury injuries injured",
    ],
)
def test_the_forms_of_a_word_are_one_keyword(forms):
    assert len(keywords(forms)) == 1
