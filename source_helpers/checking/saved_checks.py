"""Read back the titles that `report` and `task_reports` write, from a notebook's saved output."""

import re

from source_helpers.checking.task_reports import MODEL_PASSES


def says_passed(exercise: str, saved: str) -> bool:
    return bool(re.search(rf"{exercise}: (all \d+ cases pass|{MODEL_PASSES})", saved))


def share_of_failure(exercise: str, saved: str) -> float:
    """The share of its cases, or of a model's points, that a failing check gives. Otherwise 0."""
    if cases := re.search(rf"{exercise}: (\d{{1,4}}) of ([1-9]\d{{0,3}}) cases pass", saved):
        return int(cases[1]) / int(cases[2])
    model = re.search(rf"{exercise}: would earn (\d{{1,3}})%", saved)
    return int(model[1]) / 100 if model else 0.0
