"""A model for the student to design: the rows that judge it, and the scores to compare it with."""

import contextlib
import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
lazy import pandas as pd

from grader.authoring.declarations import Declaration, authoring_error, generator_for
from grader.course.errors import CourseError
from source_helpers.checking import experiments
from source_helpers.checking.calling import quietly
from source_helpers.checking.frames import Frame
from source_helpers.checking.records import (
    Exercise,
    Experiment,
    Function,
    Measures,
    ModelTrial,
    Project,
)

AWKWARD_ROWS = 60
"""For each column that gets a new category or a gap."""
NEW_CATEGORY = "never seen before"
COINCIDENCES = 0.2
"""The share of the held-back rows that may equal a row of the class's. Real tables repeat rows."""


@dataclass(kw_only=True)
class DeclaredModel(Declaration):
    """`Checks.model` explains the fields."""

    measures: Measures
    table: str
    target: str
    held_back: str
    baseline: Function
    bands: Sequence[float]
    checked: int | None
    labels: Sequence[float]
    categories: Sequence[str]
    may_be_missing: Sequence[str]
    unknown: Sequence[str]
    looks: int = 0
    practice: str = ""
    final: str = ""
    _fitted: dict[int, list[Any]] = field(default_factory=dict)

    def project(self, *, practice: str, final: str, looks: int = 3) -> None:
        """Files of further rows, for `look` and for `final_test`. They go out with the checks."""
        self.practice, self.final, self.looks = practice, final, looks

    def visible(self, points: float) -> Exercise:
        """The check keeps back the end of the student's own table, so it shows them no new row."""
        rows = len(self._table) - (self.checked or len(self._table) // 4)
        case = self._trial("your own rows", self._table.iloc[rows:], rows)
        if not self.looks:
            return Exercise(self.name, points, [case], [], self.hints)
        practice = self._trial("practice", self._read(self.practice))
        final = self._trial("final", self._read(self.final))
        return Project(
            self.name,
            points,
            [case],
            [],
            self.hints,
            looks=self.looks,
            practice=practice,
            final=final,
        )

    def hidden(self, points: float, seed: str) -> Exercise:
        """Every ordinary held-back row is scored, so the seed decides only their order."""
        rows = self._read(self.held_back)
        rng = generator_for(f"{seed}/{self.name}")
        case = self._trial("new rows", rows.iloc[rng.permutation(len(rows))])
        return Exercise(self.name, points, [case], [], [])

    def refuse_leaks(self, shipped: Iterable[Path]) -> None:
        """No table that the class gets may hold the held-back rows, whatever else it holds."""
        secret = self._read(self.held_back)
        ours = (self.folder / name for name in (self.practice, self.final) if name)
        for path in (*ours, *(path for path in shipped if ".csv" in path.name.lower())):
            with contextlib.suppress(ValueError, KeyError):  # It is some other table.
                rows = pd.read_csv(path)[list(secret)].drop_duplicates()
                if len(secret.merge(rows)) > COINCIDENCES * len(secret):
                    problem = f"in {path.name}, the class would get rows of {self.held_back}"
                    raise CourseError(f"{self.place}: {problem}.")

    def rivals(self, experiment: Experiment) -> list[np.ndarray]:
        """The baseline's and the reference's predictions for the rows that are scored."""
        with contextlib.chdir(self.folder):
            X, y = experiments.training_rows(experiment)
        rows = experiments.query_rows(experiment, experiments.NEW, X)
        try:
            with quietly(), experiments.as_in_grading():
                if experiment.rows not in self._fitted:
                    models = [
                        experiments.model_from(one) for one in (self.baseline, self.reference)
                    ]
                    for model in models:
                        model.fit(X.copy(), y.copy())
                    self._fitted[experiment.rows] = models
                return [experiments.predictions(one, rows) for one in self._fitted[experiment.rows]]
        except Exception as error:
            raise authoring_error(error, self.folder, self.place) from error

    @functools.cached_property
    def _table(self) -> Any:
        table = self._read(self.table)
        named = (self.target, *self.categories, *self.may_be_missing, *self.unknown)
        if lacking := [name for name in named if name not in table]:
            raise CourseError(f"{self.place}: {self.table} has no column {lacking[0]!r}.")
        if numeric := [name for name in self.categories if table[name].dtype.kind != "O"]:
            raise CourseError(f"{self.place}: the categories in {numeric[0]!r} must be text.")
        return table

    def _read(self, name: str) -> Any:
        try:
            table = pd.read_csv(self.folder / name)
        except (OSError, ValueError) as error:
            raise CourseError(f"{self.place}: cannot read {name}. {error}") from error
        if name != self.table and list(table) != list(self._table):
            raise CourseError(f"{self.place}: {name} must have the columns of {self.table}.")
        targets = table.get(self.target)
        if targets is None or targets.dtype.kind not in "bif" or targets.isna().any():
            raise CourseError(
                f"{self.place}: every row of {name} needs a number as {self.target!r}."
            )
        return table

    def _trial(self, name: str, new: Any, rows: int | None = None) -> ModelTrial:
        training = self._table.iloc[:rows]
        new = self._ordinary(new, training)
        queries = self._queries(new.drop(columns=self.target), training)
        digest = experiments.digest_of(self.folder / self.table)
        experiment = Experiment(self.table, digest, self.target, len(training), queries)
        targets, loss = new[self.target].to_numpy(float), self.measures[str(self.measure)]
        baseline, reference = (
            float(f"{loss(targets, one):.6g}") for one in self.rivals(experiment)
        )
        if not reference < baseline:
            raise CourseError(
                f"{self.place}: on {name}, the reference's loss of {reference:g} is not below the "
                f"baseline's of {baseline:g}."
            )
        return ModelTrial(
            name,
            {"experiment": experiment},
            None,
            self.tolerance,
            measure=self.measure,
            targets=targets,
            baseline=baseline,
            reference=reference,
            bands=tuple(self.bands),
            labels=tuple(self.labels),
            unknown=tuple(self.unknown),
        )

    def _ordinary(self, new: Any, training: Any) -> Any:
        """Without rows that hold a surprise. Failing on those costs a part of the mark, not all."""
        complete = [name for name in training if training[name].notna().all()]
        new = new.dropna(subset=[name for name in complete if name not in self.unknown])
        for name in self.categories:
            new = new[new[name].isin(training[name])]
        return new.reset_index(drop=True)

    def _queries(self, new: Any, training: Any) -> dict[str, Frame]:
        new = new.assign(**dict.fromkeys(self.unknown, np.nan))
        queries = {experiments.NEW: new}
        some = new.iloc[:: max(1, len(new) // AWKWARD_ROWS)].head(AWKWARD_ROWS)
        for query, columns, value in (
            (experiments.UNSEEN, self.categories, NEW_CATEGORY),
            (experiments.GAPS, self.may_be_missing, np.nan),
        ):
            if columns:
                queries[query] = pd.concat(
                    [*(some.assign(**{one: value}) for one in columns), some]
                )
        if self.unknown:  # Other rows' values, since the true ones would give the targets away.
            known = training[list(self.unknown)]
            queries[experiments.HINDSIGHT] = known.sample(len(new), replace=True, random_state=0)
        return {name: Frame.of(rows) for name, rows in queries.items()}
