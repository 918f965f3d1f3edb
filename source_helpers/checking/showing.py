"""Write plain data, and a call with it, as a student would type them."""

from typing import Any

import numpy as np

from source_helpers.checking.frames import Frame
from source_helpers.checking.plain import encode
from source_helpers.checking.records import Between, Built, Case, Seed

LINE_WIDTH = 88
MAX_LINES = 14


def size_of(case: Case) -> int:
    return len(str(encode(case.arguments)))


def call_text(name: str, arguments: dict[str, Any]) -> str:
    shown = {key: show(value) for key, value in arguments.items()}
    flat = ", ".join(f"{key}={' '.join(text.split())}" for key, text in shown.items())
    has_table = any(isinstance(value, Frame) for value in arguments.values())
    if len(name) + len(flat) < LINE_WIDTH and not has_table:
        return f"{name}({flat.replace('[ ', '[')})"
    rows = "\n".join(labelled(f"    {key}=", f"{text},") for key, text in shown.items())
    return f"{name}(\n{rows}\n)"


def show(value: Any, digits: int = 7) -> str:
    """Plain data as a student would type it, shortened if it is long."""
    match value:
        case np.ndarray():
            text = np.array2string(
                value,
                separator=", ",
                max_line_width=LINE_WIDTH - 12,
                threshold=48,
                formatter={"float_kind": lambda number: f"{number:.{digits}g}"},
            )
        case Frame():
            text = value.as_text()
        case float():
            text = f"{value:.{digits}g}"
        case Seed(seed):
            text = f"np.random.default_rng({seed})"
        case Built(builder, arguments):
            text = call_text(builder, arguments)
        case Between(low, high):
            text = f"between {low:.4g} and {high:.4g}"
        case list() | tuple():
            parts = [show(item, digits) for item in value[:48]] + ["..."] * (len(value) > 48)
            fits = sum(map(len, parts)) < LINE_WIDTH - 24 and not any("\n" in p for p in parts)
            simple = all(isinstance(item, int | float | str) for item in value)
            left, right = "[]" if isinstance(value, list) else "()"
            text = labelled(left, (", " if fits or simple else ",\n").join(parts)) + right
        case dict():
            entries = (f"{show(key)}: {show(item, digits)}" for key, item in value.items())
            text = f"{{{', '.join(entries)}}}"
        case frozenset():
            text = f"{{{', '.join(sorted(map(show, value)))}}}" if value else "set()"
        case _:
            text = repr(value)
    lines = [line if len(line) < 400 else f"{line[:400]} ..." for line in text.splitlines()]
    return "\n".join(lines if len(lines) <= MAX_LINES else [*lines[:MAX_LINES], "..."])


def labelled(label: str, text: str) -> str:
    return label + text.replace("\n", "\n" + " " * len(label))
