import json

import pytest

from hyrox_coach.core.errors import Invalid
from hyrox_coach.tuning.dataset.validation import check_file, check_preference, check_supervised

SYSTEM, USER, ANSWER = ({"role": role, "content": "x"} for role in ("system", "user", "assistant"))
RESULT = {"role": "tool", "tool_call_id": "1", "content": "{}"}
OTHER = ANSWER | {"content": "y"}


def call(name="look", arguments="{}"):
    return ANSWER | {
        "tool_calls": [{"id": "1", "function": {"name": name, "arguments": arguments}}]
    }


def example(*messages):
    return {"messages": list(messages), "tools": [{"function": {"name": "look"}}]}


@pytest.mark.parametrize(
    ("messages", "rule"),
    [
        ((), "one or more"),
        ((USER, SYSTEM, ANSWER), "system cannot follow user"),
        ((SYSTEM, ANSWER), "assistant cannot follow system"),
        ((USER, USER, ANSWER), "user cannot follow user"),
        ((USER, ANSWER, USER), "last message"),
        ((USER, ANSWER | {"content": " "}), "not empty"),
        ((USER, ANSWER | {"weight": 0.5}), "0 or 1"),
        ((USER, ANSWER | {"weight": 0}), "weight 1"),
        ((USER, call()), "needs its result"),
        ((USER, ANSWER, RESULT, ANSWER), "needs its call"),
        ((USER, call("other"), RESULT, ANSWER), "must be in tools"),
        ((USER, call(arguments={}), RESULT, ANSWER), "string of a JSON object"),
    ],
)
def test_each_supervised_rule_can_fail(messages, rule):
    with pytest.raises(Invalid, match=rule):
        check_supervised(example(*messages))


@pytest.mark.parametrize(
    ("messages", "preferred", "rule"),
    [
        ([USER, ANSWER, USER], [OTHER], "exactly one user turn"),
        ([USER], [OTHER, OTHER], "one message"),
        ([USER], [USER], "user cannot follow"),
        ([USER], [ANSWER], "must differ"),
    ],
)
def test_each_preference_rule_can_fail(messages, preferred, rule):
    outputs = {"preferred_output": preferred, "non_preferred_output": [ANSWER]}
    with pytest.raises(Invalid, match=rule):
        check_preference({"input": {"messages": messages}} | outputs)


def test_a_file_needs_three_good_lines(tmp_path):
    path, line = tmp_path / "train.jsonl", json.dumps(example(SYSTEM, USER, call(), RESULT, ANSWER))
    path.write_text(f"{line}\n" * 3)
    assert check_file(path, "sft") == 3
    for text, problem in ((f"{line}\n" * 2, "has 2 lines"), (f"{line}\n{{\n", "line 2")):
        path.write_text(text)
        with pytest.raises(Invalid, match=problem):
            check_file(path, "sft")
