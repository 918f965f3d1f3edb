"""Compare plain data: first its form (types and shapes), then its values."""

from typing import Any

import numpy as np

from source_helpers.checking.frames import Frame
from source_helpers.checking.records import Between, Slot, Tolerance

WHOLE = Tolerance(rtol=1e-12, atol=1e-9)
"""Counts and labels are exact, though they may arrive as floats."""


class FormError(Exception):
    """A result has the wrong type or shape. The message is a sentence for the student."""


def describe(value: Any) -> str:
    """A noun phrase for plain data, or for the slot that it should fill."""
    match value:
        case Slot(kind, ()):
            return {"number": "a single number", "flag": "True or False", "text": "a string"}[kind]
        case Slot(kind, shape):
            of = {"number": "", "flag": " of True and False", "text": " of strings"}[kind]
            return f"an array{of} of shape {shape}"
        case None:
            return "None"
        case list() | tuple():
            return f"a {type(value).__name__} of length {len(value)}"
        case frozenset():
            return "a set"
        case dict():
            return "a dict"
        case Frame():
            return "a DataFrame with named columns"
    return describe(form_of(value))


def form_of(value: Any) -> Any:
    """`value` with each array, number and string replaced by its `Slot`."""
    match value:
        case None:
            return None
        case list() | tuple():
            return type(value)(map(form_of, value))
        case dict():
            return {key: form_of(item) for key, item in value.items()}
        case Frame(columns):
            return Frame(form_of(columns))
        case frozenset():
            return frozenset()
        case Between():
            return Slot("number", ())
    array = np.asarray(value)
    kind = array.dtype.kind
    return Slot("flag" if kind == "b" else "text" if kind == "U" else "number", array.shape)


def conform(value: Any, form: Any, where: str = "Your result") -> Any:
    """`value` recast in `form`, such as a list as an array. Raises `FormError` if it cannot be."""
    match form:
        case Slot():
            return _fill(np.asarray(value) if isinstance(value, Frame) else value, form, where)
        case Frame() if isinstance(value, Frame):
            return _fill_table(value, form, where)
        case list() | tuple() if isinstance(value, list | tuple | np.ndarray):
            if len(value) == len(form):
                return type(form)(
                    conform(item, part, f"Item {index} of {_lower(where)}")
                    for index, (item, part) in enumerate(zip(value, form, strict=True))
                )
        case dict() if isinstance(value, dict):
            return {
                key: conform(item, form[key], f"Entry {key!r} of {_lower(where)}")
                if key in form
                else item
                for key, item in value.items()
            }
        case frozenset() | None if isinstance(value, type(form)):
            return value
    raise _wrong_form(value, form, where)


def _fill(value: Any, slot: Slot, where: str) -> Any:
    if not isinstance(value, bool | int | float | str | list | tuple | np.ndarray | np.generic):
        raise _wrong_form(value, slot, where)
    try:
        array = np.asarray(value)
    except ValueError:
        raise FormError(
            f"{where} has parts of different lengths, but it should be {describe(slot)}."
        ) from None
    if array.dtype == object:
        # Whole numbers beyond 64 bits land here, and so does a list that holds None.
        if not all(isinstance(item, int | float) for item in array.flat):
            raise FormError(f"{where} holds something that is not a number.")
        array = array.astype(float)
    if array.size == 0 and 0 in slot.shape:
        return np.zeros(slot.shape)
    found = form_of(array)
    # 0 and 1 serve as one truth value, but not as a mask: numpy would read them as positions.
    fits = (
        found.kind == slot.kind
        or (found.kind, slot.kind) == ("flag", "number")
        or (found.kind, slot.kind, slot.shape) == ("number", "flag", ())
    )
    if not fits or found.shape != slot.shape:
        raise _wrong_form(array, slot, where)
    return array if array.ndim else array.item()


def _fill_table(table: Frame, form: Frame, where: str) -> Frame:
    """The columns may come in any order, and truth values as 0 and 1."""
    if lacking := [name for name in form.columns if name not in table.columns]:
        raise FormError(f"{where} lacks the column {lacking[0]!r}. It has {[*table.columns]}.")
    if extra := [name for name in table.columns if name not in form.columns]:
        raise FormError(f"{where} has a column {extra[0]!r}, which the task does not ask for.")
    if table.rows != form.rows:
        raise FormError(f"The number of rows in {_lower(where)} is {table.rows}, not {form.rows}.")
    columns = {name: table.columns[name] for name in form.columns}
    for name, slot in form.columns.items():
        if table.rows and (is_text := columns[name].dtype.kind == "U") != (slot.kind == "text"):
            found, wanted = ("text", "numbers") if is_text else ("numbers", "text")
            raise FormError(f"Column {name!r} of {_lower(where)} holds {found}, not {wanted}.")
    return Frame(columns)


def _wrong_form(value: Any, form: Any, where: str) -> FormError:
    return FormError(f"{where} is {describe(value)}, but it should be {describe(form)}.")


def _lower(where: str) -> str:
    return where[0].lower() + where[1:]


def close_entries(value: Any, expected: Any, tolerance: Tolerance) -> np.ndarray:
    """Entry by entry, whether two arrays or single values of one shape agree."""
    kind = np.asarray(expected).dtype.kind
    if kind == "U":
        return np.asarray(value == expected)
    limit = tolerance if kind == "f" else WHOLE
    got, wanted = np.asarray(value, dtype=float), np.asarray(expected, dtype=float)
    with np.errstate(all="ignore"):
        return np.asarray(np.isclose(got, wanted, limit.rtol, limit.atol, equal_nan=True))


def close(value: Any, expected: Any, tolerance: Tolerance) -> bool:
    """Whether `value`, already conformed to the form of `expected`, agrees with it."""
    match expected:
        case Between(low, high):
            return bool(low <= value <= high)
        case list() | tuple():
            return all(close(a, b, tolerance) for a, b in zip(value, expected, strict=True))
        case dict():
            return value.keys() == expected.keys() and all(
                close(value[key], item, tolerance) for key, item in expected.items()
            )
        case Frame(columns):
            return not expected.rows or close(value.columns, columns, tolerance)
        case frozenset() | None:
            return bool(value == expected)
    return bool(close_entries(value, expected, tolerance).all())


def agrees(value: Any, expected: Any, tolerance: Tolerance) -> bool:
    """Whether `value` has both the form and the values of `expected`."""
    try:
        return close(conform(value, form_of(expected)), expected, tolerance)
    except FormError:
        return False


def has_floats_for_ints(value: Any, expected: Any) -> bool:
    """Whether `value`, which agrees with `expected`, has a float where that has a whole number."""
    if isinstance(expected, list | tuple):
        return any(map(has_floats_for_ints, value, expected))
    if isinstance(value, list | tuple):  # Its parts may differ in length.
        return any(has_floats_for_ints(part, expected) for part in value)
    got, wanted = np.asarray(value), np.asarray(expected)
    return wanted.dtype.kind == "i" and got.dtype.kind == "f" and got.size > 0


def has_lists_for_arrays(value: Any, expected: Any) -> bool:
    if isinstance(expected, list | tuple):
        return any(map(has_lists_for_arrays, value, expected))
    is_array = isinstance(expected, np.ndarray) or (isinstance(expected, Slot) and expected.shape)
    return bool(is_array) and not isinstance(value, np.ndarray)


def has_nan(value: Any) -> bool:
    match value:
        case list() | tuple():
            return any(map(has_nan, value))
        case dict():
            return any(map(has_nan, value.values()))
        case Frame():  # There it marks a gap.
            return False
    array = np.asarray(value)
    return array.dtype.kind == "f" and bool(np.isnan(array).any())
