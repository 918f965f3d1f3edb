"""Show the working: each line of a function, with the values of its parts."""

import ast
import itertools
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from source_helpers.checking.investigation.program import Program
from source_helpers.checking.investigation.tracing import Node, Trace, variable_of
from source_helpers.checking.plain import NotPlainError, as_numbers, to_plain
from source_helpers.checking.showing import show

PART_WIDTH, VALUE_WIDTH = 26, 50
MAX_PARTS = 8
"""For one line. The smallest parts are left out."""


def working(program: Program, trace: Trace) -> str:
    """Lines of code begin with their number, or with ">" where it fails. Values are indented."""
    rows = []
    for definition in program.own:
        texts = {n for one in ast.walk(definition) for n in _docstring_lines(one)}
        statements = {one.lineno: one for one in ast.walk(definition) if isinstance(one, ast.stmt)}
        for number in range(definition.lineno, (definition.end_lineno or 0) + 1):
            if number in texts or not program.lines[number - 1].strip():
                continue
            fails = trace.failed_at is not None and trace.failed_at.lineno == number
            mark, line = ">" if fails else " ", program.origins[number - 1][1]
            note = _note(statements.get(number), trace, fails)
            rows.append(f"{mark}{line:>3} | {program.lines[number - 1]}{note}")
            rows += [f"       {part}" for part in _parts(program, trace, number)]
        rows.append("")
    return "\n".join(rows).rstrip()


def _docstring_lines(node: ast.AST) -> range:
    if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
        return range(node.body[0].lineno, (node.body[0].end_lineno or 0) + 1)
    return range(0)


def _note(statement: ast.stmt | None, trace: Trace, fails: bool) -> str:
    if fails:
        return "    <- the error is here"
    if not isinstance(statement, ast.Assign | ast.AugAssign | ast.Return | ast.Expr):
        return ""
    would_show = any(isinstance(one, ast.Name) for one in ast.walk(statement))
    has_shown = any(one in trace.values for one in ast.walk(statement))
    return "    <- not reached" if would_show and not has_shown and not trace.is_cut_short else ""


def _parts(program: Program, trace: Trace, line: int) -> Iterator[str]:
    on_line = {
        node: values
        for node, values in trace.values.items()
        if isinstance(node, Node) and node.lineno == line and _is_data(values[0])
    }
    # A plain name was shown where it was set. It is repeated only where it is all there is to see.
    fails = trace.failed_at is not None and trace.failed_at.lineno == line
    parts = [node for node in on_line if fails or _is_news(node, on_line[node])]
    parts = parts or [node for node in on_line if isinstance(node, ast.Name)]
    labelled = {}
    for node, following in itertools.zip_longest(parts, parts[1:]):
        if not (following and _is_set(following) and _same(on_line[node], on_line[following])):
            label = program.text((_is_set(node) and variable_of(node)) or node)
            labelled[label, _is_set(node)] = on_line[node]
    for (label, _), values in list(labelled.items())[-MAX_PARTS:]:
        if len(label) > PART_WIDTH:  # The parts of one line often begin alike.
            yield label
        yield from _rows("" if len(label) > PART_WIDTH else label, values, trace.is_cut_short)


def _rows(label: str, values: list[Any], is_cut_short: bool) -> Iterator[str]:
    """A loop is folded: small values go in a row, and of others the first and the last."""
    label, count = label.ljust(PART_WIDTH), f"{len(values):,}{' or more' * is_cut_short} times"
    if len(values) == 1:
        yield f"{label}  {_brief(values[0])}"
    elif _never_changes(values):
        yield f"{label}  {count}, always {_brief(values[0])}"
    elif all(np.isscalar(value) for value in values):
        shown = values if len(values) <= 6 else [*values[:4], ..., values[-1]]
        yield f"{label}  {count}: {', '.join('...' if v is ... else _brief(v) for v in shown)}"
    else:
        yield f"{label}  {count}"
        for which, value in (("first", values[0]), ("last", values[-1])):
            yield f"{which:>{PART_WIDTH}}  {_brief(value)}"


def _never_changes(values: list[Any]) -> bool:
    if all(isinstance(value, str) for value in values):
        return len(set(values)) == 1
    arrays = as_numbers(values)
    return arrays is not None and bool((arrays == arrays[0]).all())


def _is_data(value: Any) -> bool:
    is_lazy = hasattr(value, "__next__") or isinstance(value, range)
    return not (callable(value) or is_lazy or isinstance(value, ModuleType | np.random.Generator))


def _is_set(node: Node) -> bool:
    return isinstance(node, ast.Expr) or isinstance(getattr(node, "ctx", None), ast.Store)


def _is_news(node: Node, values: list[Any]) -> bool:
    """Whether its value cannot be read from the code, or from a line above."""
    if _is_set(node):
        return True
    has_names = any(isinstance(one, ast.Name) for one in ast.walk(node))
    return has_names and not isinstance(node, ast.Name | ast.Tuple) and values[0] is not None


def _same(first: list[Any], second: list[Any]) -> bool:
    return len(first) == len(second) and _brief(first[-1]) == _brief(second[-1])


def _brief(value: Any) -> str:
    try:
        text = show(to_plain(value), digits=4)
    except (NotPlainError, RecursionError):
        return f"a {type(value).__name__}"
    text = _shortened(" ".join(text.split()).replace("[ ", "["), VALUE_WIDTH)
    if isinstance(value, np.ndarray) and value.ndim:
        return f"shape {value.shape}{' int' * (value.dtype.kind == 'i')}  {text}"
    return f"list of {len(value)}  {text}" if isinstance(value, list) and value else text


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."
