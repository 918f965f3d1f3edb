"""A test for the student to write: the implementations that it must accept and reject."""

import ast
import builtins
import inspect
import random
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from grader.authoring.declarations import Declaration
from grader.course.errors import CourseError
from source_helpers.cells.statements import drop_docstring, statements
from source_helpers.checking.calling import build_arguments
from source_helpers.checking.judge import try_cases
from source_helpers.checking.records import (
    Candidate,
    Exercise,
    Function,
    Implementation,
    Measures,
    Record,
)


@dataclass
class DeclaredTest(Declaration):
    candidates: list[Candidate] = field(default_factory=list)

    def accepts[F: Function](self, name: str, advice: str) -> Callable[[F], F]:
        """A right implementation, and what to say to a student whose test rejects it."""
        return self._candidate(name, advice, is_right=True)

    def rejects[F: Function](self, name: str, advice: str) -> Callable[[F], F]:
        """A kind of wrong implementation, and what to say to a student whose test misses it."""
        return self._candidate(name, advice, is_right=False)

    def _candidate[F: Function](self, name: str, advice: str, is_right: bool) -> Callable[[F], F]:
        def register(function: F) -> F:
            arguments = {"function": _anonymous(function)}
            self.candidates.append(
                Candidate(
                    name,
                    arguments,
                    None,
                    self.tolerance,
                    edge=is_right,  # A test that asserts nothing accepts these.
                    is_right=is_right,
                    advice=advice,
                )
            )
            return function

        return register

    def visible(self, points: float) -> Exercise:
        rights = sum(case.is_right for case in self.candidates)
        if min(rights, len(self.candidates) - rights) < 2:
            raise CourseError(f"{self.place}: a test needs two `accepts` and two `rejects`.")
        for verdict in try_cases(self.candidates, self.reference, {}):
            if verdict.fault:
                raise CourseError(
                    f"{self.place}: the reference for {self.name} fails. "
                    f"{verdict.detail} {verdict.outcome.detail}".strip()
                )
        return Exercise(self.name, points, [*self.candidates], [], self.hints)

    def hidden(self, points: float, seed: str) -> Exercise:
        """The same ones, so that a test which passes its check is safe, in another order."""
        order = random.Random(f"{seed}/{self.name}").sample(self.candidates, len(self.candidates))
        return Exercise(self.name, points, [*order], [], [])


def _anonymous(function: Function) -> Implementation:
    """Its code, without a name, a docstring or a comment that would say what is wrong with it."""
    node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    if not isinstance(node, ast.FunctionDef):
        raise ValueError("an implementation is written with `def`")
    node.name, node.decorator_list, node.returns = "function", [], None
    drop_docstring(node)
    for parameter in node.args.args:
        parameter.annotation = None
    [statement] = statements(ast.unparse(node))
    if unknown := statement.uses - {"np", *vars(builtins)}:
        raise ValueError(f"an implementation sees only `np`, and this one uses {min(unknown)}")
    return Implementation(statement.text)


def refuse_leaks(declared: DeclaredTest, lessons: Mapping[str, tuple[Record, Measures]]) -> None:
    """Students can read a test's implementations, so none may answer an exercise of `lessons`."""
    for case in (case for case in declared.candidates if case.is_right):
        [function] = build_arguments(case.arguments, {}).values()
        for lesson, (record, measures) in lessons.items():
            for exercise in (one for one in record.exercises.values() if one.is_formula):
                if all(try_cases([one], function, measures)[0].passed for one in exercise.cases):
                    raise CourseError(
                        f"{declared.place}: students would get {case.name!r}, which is a solution "
                        f"of {exercise.name} in {lesson}. Have them test another function."
                    )
