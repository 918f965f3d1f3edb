"""A project's few looks at its practice rows, and its one final test.

They are counted in a file beside the notebook, so that a restart neither spends nor returns any.
That keeps an honest student honest. No mark depends on it.
"""

import contextlib
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from source_helpers.checking.assessment import resampled
from source_helpers.checking.experiments import NEW
from source_helpers.checking.judge import Verdict, try_cases
from source_helpers.checking.lesson import Lesson
from source_helpers.checking.messages import Message, Verbatim
from source_helpers.checking.records import Function, ModelTrial, Project
from source_helpers.checking.report import explanation
from source_helpers.unattended import is_unattended

FILE = ".looks.json"


@dataclass(frozen=True)
class Look:
    """`model` is a fingerprint of the predictions, so the same model can be looked at for free."""

    model: str
    loss: float
    standard_error: float
    estimate: float | None = None
    flaw: str = ""


class Looks:
    def __init__(self, lesson: Lesson, project: Project, folder: Path) -> None:
        self._lesson, self._project = lesson, project
        self._path = folder / FILE

    def practise(self, function: Function) -> Message:
        trial, budget = self._project.practice, self._project.looks
        if isinstance(look := self._measure(trial, function), Message):
            return look
        taken = self._taken(trial)
        if look.model in (models := [one.model for one in taken]):
            title = (
                f"Look {models.index(look.model) + 1} of {budget}, again: the same model is free"
            )
        elif len(taken) < budget:
            self._keep(trial, taken := [*taken, look])
            title = f"Look {len(taken)} of {budget}"
        else:
            title = f"You have used all {budget} looks. Judge this model on your own rows"
        rows = [(f"look {n}", _with_error(one)) for n, one in enumerate(taken, start=1)]
        heading = f"{trial.loss_name.capitalize()} on {len(trial.targets):,} practice rows"
        table = _table(heading, [("baseline", f"{trial.baseline:.4g}"), *rows])
        return Message("note", title, table, *filter(None, [look.flaw]))

    def finish(self, function: Function, estimate: float) -> Message:
        trial = self._project.final
        if isinstance(look := self._measure(trial, function, estimate), Message):
            return look
        if not (taken := self._taken(trial)):
            self._keep(trial, taken := [look])
        [first] = taken
        assert first.estimate is not None
        rows = [("your estimate", f"{first.estimate:.4g}"), ("your model", _with_error(first))]
        rows += [("baseline", f"{trial.baseline:.4g}"), ("reference", f"{trial.reference:.4g}")]
        heading = f"{trial.loss_name.capitalize()} on {len(trial.targets):,} new rows"
        blocks = [_table(heading, rows), first.flaw or _comparison(first, first.estimate)]
        if (look.model, estimate) != (first.model, first.estimate):
            blocks.insert(
                0,
                "This is the result of your first final test. You have changed your model or your "
                "estimate since, and these rows are no longer new. Say so in your report.",
            )
        return Message("note", "The final test", *blocks)

    def _measure(
        self, trial: ModelTrial, function: Function, estimate: float | None = None
    ) -> Look | Message:
        [verdict] = try_cases([trial], function, self._lesson.measures)
        if not verdict.assessment or not verdict.assessment.score:
            return Message("bad", "No score, so this does not count", *_obstacle(verdict))
        predicted = verdict.outcome.value[NEW]
        model = hashlib.sha256(predicted.astype(np.float32).tobytes()).hexdigest()[:12]
        spread = float(resampled(trial, predicted, self._lesson.measures).std())
        flaws = [f"{flaw.value} `check` says more." for flaw in verdict.assessment.flaws]
        return Look(model, verdict.assessment.loss, spread, estimate, next(iter(flaws), ""))

    def _stored(self) -> dict[str, Any]:
        with contextlib.suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._path.read_bytes()))
        return {}

    def _key(self, trial: ModelTrial) -> str:
        return f"{self._lesson.name}/{trial.name}"

    def _taken(self, trial: ModelTrial) -> list[Look]:
        return [Look(**one) for one in self._stored().get(self._key(trial), [])]

    def _keep(self, trial: ModelTrial, looks: list[Look]) -> None:
        if not is_unattended():  # Validating a notebook spends nothing.
            stored = self._stored() | {self._key(trial): [vars(one) for one in looks]}
            self._path.write_text(json.dumps(stored), encoding="utf-8")


def _obstacle(verdict: Verdict) -> list[str]:
    if verdict.outcome.status == "unattempted":
        return ["Write your model first."]
    return explanation(verdict) or [verdict.detail]


def _with_error(look: Look) -> str:
    return f"{look.loss:.4g}  (standard error {look.standard_error:.2g})"


def _table(heading: str, rows: list[tuple[str, str]]) -> Verbatim:
    return Verbatim("\n".join([heading, *(f"  {label:<15}{value}" for label, value in rows)]))


def _comparison(look: Look, estimate: float) -> str:
    gap = look.loss - estimate
    if abs(gap) <= 2 * look.standard_error:
        return "Your estimate is within two standard errors of the result."
    causes = (
        "too hopeful. Was it the best of many tries, or measured on rows that resemble the "
        "training rows more than new ones do?"
        if gap > 0
        else "too cautious. Were the rows that you validated on harder to predict than these, or "
        "was that model fitted to fewer rows?"
    )
    return (
        f"Your estimate is {abs(gap):.2g} away, which is more than two standard errors. It has "
        f"an error of its own, so that can be chance. If not, it was {causes}"
    )
