"""Trains the safety screen's second net on the model-labelled cases, and writes its data file."""

import json
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from hyrox_coach.content.files import BUILT_IN
from hyrox_coach.language.excerpts import split_units
from hyrox_coach.language.respelling import normalise
from hyrox_coach.safety.content import NET_FILE
from hyrox_coach.safety.engine.red_flags import screen
from hyrox_coach.safety.engine.second_net import features

Floats = NDArray[np.float64]

_TESTS = Path(__file__).parent.parent / "tests"
_FOLDS = 5
_PENALTY = 0.05
# The threshold is the score that this share of harmless messages reaches when held out.
_FALSE_ALARM_SHARE = 0.003
_SMALLEST_WEIGHT = 0.05


def read_cases() -> tuple[list[str], list[str]]:
    """Red flags, and harmless messages: look-alikes and ordinary questions."""
    flagged, harmless = [], []
    for path in sorted(_TESTS.glob("safety/cases/*.toml")):
        cases = tomllib.loads(path.read_text(encoding="utf-8"))
        harmless += cases["harmless"].strip().splitlines()
        for messages in cases["red_flags"].values():
            flagged += messages.strip().splitlines()
    for path in sorted(_TESTS.glob("chat/offline/cases/*.txt")):
        lines = path.read_text(encoding="utf-8").splitlines()
        harmless += [line.split("|")[1] for line in lines if not line.startswith("#")]
    return flagged, harmless


def coaching_sentences() -> list[str]:
    """The starter knowledge shows how much talk of breath, legs and stopping is ordinary."""
    paths = sorted((BUILT_IN / "knowledge").glob("*/*.md"))
    units = (unit for path in paths for unit in split_units(path.read_text(encoding="utf-8")))
    return [unit.text for unit in units if not screen(unit.text)]


def design(messages: Sequence[str]) -> tuple[list[str], csr_array]:
    """The features that occur more than once, and a row of them for each message."""
    found = [sorted(features(normalise(message))) for message in messages]
    counts = Counter(name for each in found for name in each)
    column = {name: n for n, name in enumerate(sorted(k for k in counts if counts[k] > 1))}
    cells = [
        (len(each) ** -0.5, row, column[name])
        for row, each in enumerate(found)
        for name in each
        if name in column
    ]
    values, rows, columns = map(np.array, zip(*cells, strict=True))
    return list(column), csr_array((values, (rows, columns)), shape=(len(found), len(column)))


def fit(rows: csr_array, signs: Floats) -> Floats:
    """Logistic regression with an L2 penalty. The bias comes first."""

    def loss(fitted: Floats) -> tuple[float, Floats]:
        weights = fitted[1:]
        margins = signs * (rows @ weights + fitted[0])
        slopes = -signs * expit(-margins)
        value = np.logaddexp(0, -margins).sum() + _PENALTY / 2 * weights @ weights
        return float(value), np.r_[slopes.sum(), rows.T @ slopes + _PENALTY * weights]

    return minimize(loss, np.zeros(rows.shape[1] + 1), jac=True, method="L-BFGS-B").x


def main() -> None:
    flagged, harmless = read_cases()
    prose = coaching_sentences()
    names, rows = design([*flagged, *harmless, *prose])
    signs = np.array([1.0] * len(flagged) + [-1.0] * (len(harmless) + len(prose)))
    folds, held_out = np.arange(len(signs)) % _FOLDS, np.zeros(len(signs))
    for fold in range(_FOLDS):
        fitted = fit(rows[folds != fold], signs[folds != fold])
        held_out[folds == fold] = rows[folds == fold] @ fitted[1:] + fitted[0]
    harmless_scores = held_out[len(flagged) : len(flagged) + len(harmless)]
    threshold = float(np.quantile(harmless_scores, 1 - _FALSE_ALARM_SHARE))
    bias, *weights = fit(rows, signs).round(2).tolist()
    kept = {n: w for n, w in zip(names, weights, strict=True) if abs(w) >= _SMALLEST_WEIGHT}
    net = {"bias": bias, "threshold": round(threshold, 2), "weights": kept}
    (BUILT_IN / NET_FILE).write_text(json.dumps(net, separators=(",", ":")) + "\n", "utf-8")
    print(f"{len(flagged)} red flags, {len(harmless)} harmless, {len(kept)} weights")
    caught = np.mean(held_out[signs > 0] >= threshold)
    print(f"At {threshold:.2f}, the net alone catches {caught:.0%} of held-out red flags")


if __name__ == "__main__":
    main()
