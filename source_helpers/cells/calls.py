"""Which answers call which: the names that a definition leads to, directly or through helpers."""

import builtins
import contextlib
import functools
import inspect
import itertools
import sys
import textwrap
import tokenize
import types
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from source_helpers.cells.statements import ANY_NAME, Statement, statements

MAX_ITEMS = 100
"""How far a list or a dict is searched for functions. A longer one is data."""


class CallGraph:
    def __init__(self, definitions_of: Callable[[str], Iterable[Statement]]) -> None:
        self._definitions_of = definitions_of

    @classmethod
    def of_code(cls, code: Sequence[Statement]) -> Self:
        """For a notebook that has not run."""
        imported = {name for one in code if one.is_import for name in one.binds}
        definitions = defaultdict(list)
        for statement in code:
            # `table.append(1)` helps to define `table`, but `np.mean(x)` leaves `np` as it is.
            for name in statement.binds | (statement.changes - imported):
                definitions[name].append(statement)
        return cls(lambda name: definitions.get(name, []))

    @classmethod
    def of_namespace(cls, namespace: Mapping[str, Any]) -> Self:
        """For a running notebook, whose cells may have changed since its functions were defined."""

        return cls(lambda name: list(_definitions_in(namespace, name)))

    def reached_from(self, *names: str, avoiding: Container[str] = ()) -> set[str]:
        """The global names that the definitions of `names` lead to, themselves included."""
        reached, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in reached and name not in avoiding:
                reached.add(name)
                waiting += [used for one in self._definitions_of(name) for used in one.uses]
        return reached

    def earlier_answers(self, exercise: str, exercises: Sequence[str]) -> list[str]:
        """Those of a lesson's `exercises` that come before `exercise`, and that it calls."""
        reached = self.reached_from(exercise)
        return [name for name in exercises[: exercises.index(exercise)] if name in reached]

    def libraries_used(self, exercise: str, exercises: Sequence[str]) -> set[str]:
        """What an answer imports, itself or through helpers. Other answers count for themselves."""
        reached = self.reached_from(exercise, avoiding=set(exercises) - {exercise})
        if any(not self._definitions_of(name) and not hasattr(builtins, name) for name in reached):
            reached.add(ANY_NAME)
        definitions = (one for name in reached for one in self._definitions_of(name))
        return {library for one in definitions for library in one.libraries}

    def needed_for(self, *names: str) -> set[Statement]:
        """The statements that define `names`, or something that those lead to."""
        reached = self.reached_from(*names, ANY_NAME)
        return {statement for name in reached for statement in self._definitions_of(name)}


def _definitions_in(namespace: Mapping[str, Any], name: str) -> Iterator[Statement]:
    """Statements that stand for a global's value, and for all the code that it holds."""
    waiting, seen = [namespace.get(name)], {}
    while waiting:
        if id(value := waiting.pop()) in seen:
            continue
        seen[id(value)] = value
        own = getattr(value, "__name__", None) if inspect.isfunction(value) else None
        if len(seen) > 1 and own and namespace.get(own) is value:
            yield from statements(f"{name} = {own}")  # It may be another answer.
        elif code := _source_of(value, namespace):
            yield from statements(code)
        elif library := _library_of(value):
            yield from statements(f"import {library} as {name}")
        waiting += _held_by(value, namespace)


def _source_of(value: Any, namespace: Mapping[str, Any]) -> str:
    """Empty unless it is one of the notebook's functions, whose source is still there."""
    with contextlib.suppress(AttributeError, OSError, TypeError, ValueError, tokenize.TokenError):
        if (function := inspect.unwrap(value)).__globals__ is namespace:
            return textwrap.dedent(inspect.getsource(function))
    return ""


def _held_by(value: Any, namespace: Mapping[str, Any]) -> list[Any]:
    """What using it may call. A library's own classes and instances are not looked into."""
    match value:
        case functools.partial():
            return [value.func, *value.args, *value.keywords.values()]
        case types.MethodType():
            return [value.__func__, value.__self__]
        case staticmethod() | classmethod():
            return [value.__func__]
        case property():
            return [value.fget]
        case list() | tuple() | dict():
            items = value.values() if isinstance(value, dict) else value
            return list(filter(callable, itertools.islice(items, MAX_ITEMS)))
    kind = value if isinstance(value, type) else type(value)
    if kind.__module__ != namespace.get("__name__"):
        return []
    return [kind, *kind.__bases__, *getattr(value, "__dict__", {}).values()]


def _library_of(value: Any) -> str | None:
    """The package that a module, a function, a class or an instance of one comes from."""
    if sys.version_info >= (3, 15) and isinstance(value, types.LazyImportType):
        with contextlib.suppress(Exception):
            value = value.resolve()
    module = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
    if not module and callable(value):  # A compiled function may not say.
        name = getattr(value, "__name__", "")
        holders = (key for key, one in [*sys.modules.items()] if _holds(one, name, value))
        module = next((key for key in holders if key != "__main__"), None)
    return module.partition(".")[0] if isinstance(module, str) else None


def _holds(module: object, name: str, value: Any) -> bool:
    return inspect.ismodule(module) and vars(module).get(name) is value
