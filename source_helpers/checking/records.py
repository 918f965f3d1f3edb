"""What a release records about a lesson: inputs and results, never a solution.

The only code in a record is that of the implementations which a student's test must judge.
"""

import json
import runpy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np

from source_helpers.checking.frames import Frame
from source_helpers.checking.plain import decode, encode

FORMAT = 2

Function = Callable[..., Any]
Measures = Mapping[str, Function]
"""A lesson's public functions, which build an argument or measure a result, by name."""


@dataclass(frozen=True)
class Seed:
    """An argument that becomes a fresh `numpy.random.Generator` for each call."""

    value: int


@dataclass(frozen=True)
class Built:
    """An argument that is not plain data, such as a function, and the measure that builds it."""

    builder: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Implementation:
    """An argument that becomes a function, for a student's test to try. It may use only numpy."""

    source: str


@dataclass(frozen=True)
class Experiment:
    """Stands in for the arguments of a function that returns a model.

    The model is fitted to the first `rows` of `file`, and then predicts each of the `queries`.
    """

    file: str
    digest: str
    target: str
    rows: int
    queries: dict[str, Frame]


@dataclass(frozen=True)
class Between:
    """An expected measurement that may lie anywhere from `low` to `high`."""

    low: float
    high: float


@dataclass(frozen=True)
class Slot:
    """The place of a single value (shape `()`) or of an array in the form of a result."""

    kind: Literal["number", "flag", "text"]
    shape: tuple[int, ...]


@dataclass(frozen=True)
class Tolerance:
    """How far a number may be from the expected one, in the sense of `numpy.isclose`."""

    rtol: float = 1e-5
    atol: float = 1e-8


@dataclass(frozen=True)
class Case:
    """One call of an exercise and all that is needed to judge it.

    Without a `measure`, `expected` is the result itself. With one, it is the facts that the
    measure must find in the result, which first has to have the given `form`, if there is one.
    With `positions`, the result's whole numbers serve as indices, so floats will not do.
    """

    name: str
    arguments: dict[str, Any]
    expected: Any
    tolerance: Tolerance
    edge: bool = False
    measure: str | None = None
    form: Any = None
    positions: bool = False
    patience: ClassVar[int] = 1
    """How many times as long as an ordinary call it may take."""


@dataclass(frozen=True, kw_only=True)
class Candidate(Case):
    """An implementation that a student's test must accept or reject, and what to say if not."""

    is_right: bool
    advice: str


@dataclass(frozen=True, kw_only=True)
class ModelTrial(Case):
    """An experiment, and what stays with the judge: the `targets` of the rows that are scored.

    `measure` is the loss, and `baseline` and `reference` are two models' losses on those rows. Each
    of the `bands` is a share of the way from the one to the other. `labels` are a classifier's, and
    `unknown` the columns that are empty in new rows.
    """

    targets: np.ndarray
    baseline: float
    reference: float
    bands: tuple[float, ...]
    labels: tuple[float, ...]
    unknown: tuple[str, ...]
    patience: ClassVar[int] = 6

    @property
    def experiment(self) -> Experiment:
        return self.arguments["experiment"]

    @property
    def limits(self) -> list[float]:
        return [self.baseline + band * (self.reference - self.baseline) for band in self.bands]

    @property
    def loss_name(self) -> str:
        return str(self.measure).replace("_", " ")


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer: what to say, and its result on each case (None if it crashes)."""

    name: str
    message: str
    results: list[Any]


UNMENDED = "as it came"
"""The name of the mistake with which a repair starts."""


@dataclass(frozen=True)
class Milestone:
    """A quantity on the way to the result, and its value in each case (None if it is too large)."""

    name: str
    values: list[Any]


@dataclass(frozen=True)
class Exercise:
    name: str
    points: float
    cases: list[Case]
    mistakes: list[Mistake]
    hints: list[str]
    milestones: list[Milestone] = field(default_factory=list)

    @property
    def is_model(self) -> bool:
        return any(isinstance(case, ModelTrial) for case in self.cases)

    @property
    def is_formula(self) -> bool:
        """Whether its results are compared with a reference's, unlike a model's or a test's."""
        return all(type(case) is Case for case in self.cases)


@dataclass(frozen=True, kw_only=True)
class Project(Exercise):
    """A model with so many `looks` at a `practice` set, and one at a `final` set."""

    looks: int
    practice: ModelTrial
    final: ModelTrial


@dataclass(frozen=True)
class Option:
    text: str
    explanation: str
    right: bool


@dataclass(frozen=True)
class Quiz:
    """A prediction is a quiz about what the next widget or experiment will show."""

    question: str
    options: list[Option]
    is_prediction: bool = False


@dataclass(frozen=True)
class Problem:
    """One version of a pencil problem. Its `answer` is a number, or one of its `options`."""

    question: str
    answer: Any
    working: str
    mistakes: list[Mistake]
    tolerance: Tolerance
    options: list[str] = field(default_factory=list)
    reread: str = ""


@dataclass(frozen=True)
class Record:
    """A lesson's exercises, in order, its ungraded questions, and the libraries it rules out."""

    exercises: dict[str, Exercise]
    quizzes: dict[str, Quiz]
    rules_out: tuple[str, ...] = ()
    problems: dict[str, list[Problem]] = field(default_factory=dict)

    @property
    def has_models(self) -> bool:
        return any(exercise.is_model for exercise in self.exercises.values())


ARGUMENT_TYPES = (Seed, Built, Implementation, Experiment)
CASE_TYPES = (*ARGUMENT_TYPES, Between, Slot, Tolerance, Case, Candidate, ModelTrial)
RECORD_TYPES = (*CASE_TYPES, Mistake, Milestone, Exercise, Project, Option, Quiz, Problem)


def record_path(folder: Path, lesson: str) -> Path:
    return folder / f"{lesson}.checks.json"


def measures_path(folder: Path, lesson: str) -> Path:
    return folder / f"{lesson}.measures.py"


def dump_record(record: Record) -> str:
    """The record as JSON, with a line for each exercise or quiz so that a diff stays local."""

    def lines(items: Mapping[str, Any]) -> str:
        return ",\n".join(
            f"{json.dumps(name)}:{json.dumps(encode(item), separators=(',', ':'))}"
            for name, item in items.items()
        )

    rules = f'"rules_out":{json.dumps(record.rules_out)},' if record.rules_out else ""
    problems = f'"problems":{{\n{lines(record.problems)}\n}},\n' if record.problems else ""
    return (
        f'{{"format":{FORMAT},{rules}\n"exercises":{{\n{lines(record.exercises)}\n}},\n{problems}'
        f'"quizzes":{{\n{lines(record.quizzes)}\n}}}}\n'
    )


def load_record(folder: Path, lesson: str) -> Record:
    path = record_path(folder, lesson)
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise RuntimeError(f"{path} comes from a newer release. Upgrade mlcourse to use it.")
        exercises, quizzes, problems = (
            {name: decode(item, RECORD_TYPES) for name, item in part.items()}
            for part in (data["exercises"], data["quizzes"], data.get("problems", {}))
        )
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is damaged. Take a fresh copy from the course.") from error
    return Record(exercises, quizzes, tuple(data.get("rules_out", ())), problems)


def load_measures(path: Path) -> Measures:
    """The functions in a lesson's measures file. Most lessons need none."""
    return runpy.run_path(str(path)) if path.exists() else {}


def measures_code(folder: Path, lesson: str) -> str:
    """The same file as text, for another process."""
    path = measures_path(folder, lesson)
    return path.read_text(encoding="utf-8") if path.exists() else ""


def definitions_in(code: str) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "course"}
    exec(code, namespace)
    return namespace
