"""Plain data, the judge and the score, apart from any lesson."""

import json
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from source_helpers.checking.calling import Outcome
from source_helpers.checking.compare import agrees
from source_helpers.checking.judge import Fault, judge, share_earned, try_cases
from source_helpers.checking.plain import decode, encode, to_plain
from source_helpers.checking.records import Between, Built, Case, Exercise, Seed, Slot, Tolerance
from source_helpers.checking.report import report
from source_helpers.checking.saved_checks import says_passed, share_of_failure
from source_helpers.checking.showing import show
from source_helpers.checking.task_reports import model_report

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)
numpy_arrays = arrays(st.sampled_from([bool, int, float]), array_shapes(min_side=0, max_side=3))
plain = st.recursive(
    scalars | numpy_arrays | st.frozensets(st.integers() | st.text(max_size=2), max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers() | st.tuples(st.text(max_size=2)), inner, max_size=3)
    ),
    max_leaves=6,
)


def case(expected, **fields):
    return Case("a case", fields.pop("arguments", {}), expected, Tolerance(), **fields)


@given(plain)
def test_plain_data_survives_json_and_agrees_with_itself(value):
    back = decode(json.loads(json.dumps(encode(to_plain(value)))))
    assert repr(encode(back)) == repr(encode(value))
    assert agrees(back, value, Tolerance())


@given(plain, plain)
def test_any_result_gets_a_verdict_that_can_be_shown(expected, result):
    verdict = judge(case(expected), Outcome("returned", result), {})
    assert verdict.passed == agrees(result, expected, Tolerance())
    assert show(verdict.seen)


def test_decoding_builds_no_class_that_it_was_not_given():
    with pytest.raises(KeyError):
        decode(encode(Seed(1)))


@pytest.mark.parametrize(
    ("expected", "result", "passes"),
    [
        (452957, 452957.0, True),
        (452957, np.int32(452957), True),
        (452957, 452958, False),
        (2**70, 2.0**70, True),
        (0.25, np.array(0.25), True),
        (0.25, np.array([0.25]), False),
        (0.25, "0.25", False),
        (True, np.True_, True),
        (True, 1, True),
        (np.array([True, False]), [True, False], True),
        (np.array([True, False]), [1, 0], False),
        (np.array([1, 2]), [1.0, 2.0], True),
        (np.array([1.0, 1.0]), 1.0, False),
        (np.zeros((0, 3)), [], True),
        ((1.0, 2), np.array([1, 2]), True),
        ((1.0, 2), (1.0, 2, 3), False),
        ({(1.0,): 2}, {(np.int64(1),): 2}, True),
        ({"a": 1}, {"a": 1, "b": 1}, False),
        (1.0, float("inf"), False),
    ],
)
def test_what_counts_as_the_same_result(expected, result, passes):
    assert try_cases([case(expected)], lambda: result, {})[0].passed == passes


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (lambda rng: rng.random(400), None),
        (lambda rng: [1 - rng.random() for _ in range(400)], None),
        (lambda rng: rng.spawn(1)[0].random(400), None),
        (lambda rng: rng.random(400) ** 3, Fault.WRONG),
        (lambda rng: rng.random(399), Fault.FORM),
        (lambda rng: np.random.default_rng(0).random(400), Fault.IGNORED_RNG),
    ],
)
def test_a_simulation_is_judged_by_its_statistic(function, fault):
    uniform = case(
        {"mean": Between(0.4, 0.6)},
        arguments={"rng": Seed(1)},
        measure="summary",
        form=Slot("number", (400,)),
    )
    measures = {"summary": lambda result: {"mean": result.mean()}}
    assert try_cases([uniform], function, measures)[0].fault is fault


def test_a_callable_argument_is_built_from_plain_data():
    doubled = case(6, arguments={"f": Built("times", {"factor": 2}), "x": 3})
    measures = {"times": lambda factor: lambda x: factor * x}
    assert try_cases([doubled], lambda f, x: f(x), measures)[0].passed


@pytest.mark.parametrize(
    ("function", "share"),
    [
        (lambda x: 2 * x, 1),
        (lambda x: 2 * x if x else 1, 0.8),
        (lambda x: 2 * abs(x), 0.6),
        (lambda x: 2 * x if x > -2 else 0, 0.6),
        (lambda x: 2 * x if x > -3 else 0, 0.6),
        (lambda x: x, 0),
        (lambda x: 4, 0),
    ],
    ids=[
        "right",
        "the edge fails",
        "one kind fails",
        "a lucky case of that kind",
        "only its visible case fails",
        "only the edge passes",
        "a lucky constant",
    ],
)
def test_share_earned(function, share):
    def verdicts(**kinds):
        pairs = [(kind, x) for kind, values in kinds.items() for x in values]
        cases = [Case(kind, {"x": x}, 2 * x, Tolerance(), edge=x == 0) for kind, x in pairs]
        return try_cases(cases, function, {})

    hidden, visible = (
        verdicts(zero=[0], plus=[1, 2], minus=[-1, -2]),
        verdicts(plus=[3], minus=[-3]),
    )
    assert share_earned(hidden, visible) == share


@pytest.mark.parametrize(("last", "fault"), [(np.arange(2), None), (np.arange(2.0), Fault.FLOATS)])
def test_measured_positions_may_be_ragged(last, fault):
    measured = case({"parts": 2}, measure="count", positions=True)
    measures = {"count": lambda result: {"parts": len(result)}}
    assert judge(measured, Outcome("returned", (np.arange(3), last)), measures).fault is fault


@pytest.mark.parametrize("share", [0, 0.25, 1])
def test_a_saved_check_is_read_as_it_was_written(share):
    cases = [case(int(n < 4 * share)) for n in range(4)]
    formula = report(Exercise("f", 1, cases, [], []), try_cases(cases, lambda: 1, {}))
    assessment = mock.MagicMock(share=share, score="", flaws={}, **{"trial.experiment.rows": 9})
    for message in (formula, model_report("f", assessment, "")):
        for saved in (repr(message), message._repr_html_()):
            assert says_passed("f", saved) == (share == 1)
            assert share_of_failure("f", saved) == share % 1
