"""The race model against baselines, with whole events held out.

`python -m benchmarks.races.accuracy [FILE]`. It fails if a target is missed.
"""

import argparse
from pathlib import Path
from typing import cast

import numpy as np

from hyrox_coach.core.vocabulary import Division, RaceCategory
from hyrox_coach.races.engine.model import Field, RaceModel
from hyrox_coach.races.engine.prediction import predict_from_splits
from hyrox_coach.races.engine.segments import COURSE, SEGMENTS

from benchmarks.races.fit import fit_model
from benchmarks.races.results import Array, Results, default_path, read_results

_FOLDS = 5
_STATIONS = (2, 4, 6)
_KNOWN = tuple(2 * station for station in _STATIONS)
# Each side of a pair has the same inputs.
_SPLITS = (("typical splits", "fixed shares"), ("dated splits", "dated shares"))
Measures = dict[str, Array]


def _ridge(train: Array, target: Array, test: Array) -> Array:
    mean, scale = train.mean(axis=0), train.std(axis=0)
    scores = (train - mean) / scale
    gram = scores.T @ scores + np.eye(train.shape[1])
    weights = np.linalg.solve(gram, scores.T @ (target - target.mean()))
    predicted: Array = (test - mean) / scale @ weights + target.mean()
    return predicted


def _log_ridge(train: Results, test: Results, known: int) -> Array:
    """The finish time, by ridge from the logs of the splits to the log of the time to come."""
    seen_s, given_s = train.splits_s[:, :known], test.splits_s[:, :known]
    to_come = np.log(train.total_s - seen_s.sum(axis=1))
    total_s: Array = given_s.sum(axis=1) + np.exp(_ridge(np.log(seen_s), to_come, np.log(given_s)))
    return total_s


def _baselines(train: Results, test: Results) -> Measures:
    """Absolute errors for one cohort's rows."""
    each_share = train.splits_s / train.total_s[:, None]
    shares = each_share.mean(axis=0)
    by_rules = np.array(
        [
            each_share[rows].mean(axis=0) if rows.any() else shares
            for rows in (~train.old_rules, train.old_rules)
        ]
    )
    dated_s = test.total_s[:, None] * by_rules[test.old_rules.astype(int)]
    proportional = [test.splits_s[:, :k].sum(axis=1) / shares[:k].sum() for k in _KNOWN]
    ridge = [_ridge(train.splits_s[:, :k], train.total_s, test.splits_s[:, :k]) for k in _KNOWN]
    log_ridge = [_log_ridge(train, test, k) for k in _KNOWN]
    fixed_s = np.outer(test.total_s, shares)
    return {
        "proportional": np.abs(np.array(proportional) - test.total_s).T,
        "ridge": np.abs(np.array(ridge) - test.total_s).T,
        "log ridge": np.abs(np.array(log_ridge) - test.total_s).T,
        "fixed shares": np.abs(fixed_s - test.splits_s).mean(axis=1),
        "dated shares": np.abs(dated_s - test.splits_s).mean(axis=1),
    }


def _split_errors(field: Field, test: Results, old_rules: Array) -> Array:
    asked = list(zip(test.total_s.astype(int).tolist(), old_rules.tolist(), strict=True))
    typical = {each: field.typical(each[0], old_rules=each[1]) for each in set(asked)}
    splits_s = np.array([[typical[each][segment] for segment in SEGMENTS] for each in asked])
    errors: Array = np.abs(splits_s - test.splits_s).mean(axis=1)
    return errors


def _product(model: RaceModel, division: str, gender: str, test: Results) -> Measures:
    """The same rows, through the functions that the routes call."""
    field = model.field(cast(Division, division), cast(RaceCategory, gender))
    forecasts = [
        [
            (found.low_s, found.total_s, found.high_s)
            for known in _KNOWN
            for found in [predict_from_splits(field, dict(zip(COURSE[:known], row, strict=False)))]
        ]
        for row in test.splits_s.astype(int).tolist()
    ]
    low_s, total_s, high_s = np.array(forecasts).transpose(2, 0, 1)
    actual_s = test.total_s[:, None]
    return {
        "model": np.abs(total_s - actual_s),
        "covered": (low_s <= actual_s) & (actual_s <= high_s),
        "width": high_s - low_s,
        "typical splits": _split_errors(field, test, np.zeros(len(test), bool)),
        "dated splits": _split_errors(field, test, test.old_rules),
    }


def cross_validate(results: Results) -> Measures:
    """Each measure for each row, from the fold that held out its event."""
    fold = np.unique(results.event, return_inverse=True)[1] % _FOLDS
    pieces = []
    for held_out in np.unique(fold):
        train, test = results.where(fold != held_out), results.where(fold == held_out)
        model = fit_model(train, "", "", _KNOWN)
        for division, gender, rows in test.groups():
            own = train.where((train.division == division) & (train.gender == gender))
            if len(own) <= len(SEGMENTS):
                continue
            tested = test.where(rows)
            labels = {
                "cohort": np.full(len(tested), f"{division} {gender}"),
                "old rules": tested.old_rules,
                "season": tested.season,
            }
            pieces.append(
                labels | _baselines(own, tested) | _product(model, division, gender, tested)
            )
    return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}


def _three(values: Array, digits: int = 0) -> str:
    return " / ".join(f"{value:.{digits}f}" for value in values)


def _report(name: str, measures: Measures, rows: Array) -> list[str]:
    """Print one row of the table, and return the targets that it misses."""
    mean = {key: v[rows].mean(axis=0) for key, v in measures.items() if key != "cohort"}
    gain = 100 * (1 - mean["model"] / np.minimum(mean["ridge"], mean["log ridge"]))
    split_gains = np.array([100 * (1 - mean[ours] / mean[theirs]) for ours, theirs in _SPLITS])
    coverage = 100 * mean["covered"]
    print(
        f"| {name} | {rows.sum():,} | {_three(mean['proportional'])} | {_three(mean['ridge'])} "
        f"| {_three(mean['log ridge'])} | {_three(mean['model'])} "
        f"| {gain.mean():.1f}% | {_three(coverage, 1)} "
        f"| {_three(mean['width'])} | {mean['fixed shares']:.1f} / {mean['dated shares']:.1f} "
        f"| {mean['typical splits']:.1f} / {mean['dated splits']:.1f} | {_three(split_gains, 2)} |"
    )
    targets = {
        "never worse than the better ridge": gain.min() >= 0,
        "3% better than it on average": gain.mean() >= 3,
        "intervals cover 77% to 83%": 77 <= coverage.min() <= coverage.max() <= 83,
        "splits 10% better than fixed shares": split_gains[0] >= 10,
    }
    return [target for target, is_met in targets.items() if not is_met]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=default_path())
    measures = cross_validate(read_results(parser.parse_args().file))
    print(f"Mean absolute errors in seconds, after stations {_three(np.array(_STATIONS))}\n")
    print(
        "| Rows | Count | Proportional | Ridge | Log ridge | Model | Gain on the better ridge "
        "| Covered, % | Width | Fixed shares | Typical splits | Gain on fixed, % |"
    )
    print("|---" * 12 + "|")
    missed = _report("all", measures, np.ones(len(measures["cohort"]), bool))
    _report("with 100 wall balls", measures, ~measures["old rules"])
    _report("latest season", measures, measures["season"] == measures["season"].max())
    for cohort in np.unique(measures["cohort"]):
        _report(cohort, measures, measures["cohort"] == cohort)
    if missed:
        raise SystemExit(f"Missed over all rows: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
