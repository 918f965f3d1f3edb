"""The general diagnoses, which need no knowledge of the exercise."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import OneHotEncoder

from grader.authoring.mutants import mutants_of
from source_helpers.checking.errors import ERRORS, error_advice
from source_helpers.checking.judge import try_cases
from source_helpers.checking.patterns import general_diagnosis
from source_helpers.checking.records import Case, Tolerance

rng = np.random.default_rng(0)
TABLES = [rng.uniform(-9, 9, shape).round(1) for shape in [(2, 3), (4, 3), (5, 2)]]


def means(X):
    return X.mean(axis=0)


def verdicts(right, wrong):
    cases = [Case("", {"X": X}, right(X), Tolerance()) for X in TABLES]
    return try_cases(cases, wrong, {})


@pytest.mark.parametrize(
    ("right", "wrong", "phrase"),
    [
        (np.exp, lambda X: np.exp(X).T, "transposed"),
        (means, lambda X: means(X)[::-1], "reverse order"),
        (means, lambda X: -means(X), "wrong sign"),
        (means, lambda X: X.sum(axis=0), "too large by a factor of `len(X)`"),
        (means, lambda X: means(X) / 2, "0.5 times"),
        (means, lambda X: means(X) + 1, "off by one"),
        (means, lambda X: X.mean(axis=1), "an entry for each row of `X`"),
        (means, lambda X: X.sum(axis=0) // len(X), "`//`"),
        (means, lambda X: X.mean(axis=0, keepdims=True), "extra axis"),
        (means, lambda X: X.mean(), "`axis` missing"),
        (lambda X: (X.min(), X.max()), lambda X: (X.max(), X.min()), "wrong order"),
        (
            lambda X: (X.min(), X.var()),
            lambda X: (X.min(), X.std()),
            "Item [1] of your result is the square root",
        ),
    ],
)
def test_a_pattern_is_named(right, wrong, phrase):
    assert phrase in general_diagnosis(verdicts(right, wrong))


@pytest.mark.parametrize(
    "wrong",
    [
        lambda X: -means(X) if len(X) < 5 else 2 * means(X),
        lambda X: -means(X) if len(X) < 5 else means(X),
        lambda X: np.median(X, axis=0),
        lambda X: np.zeros(X.shape[1]),
        lambda X: "text",
        means,
    ],
)
def test_nothing_is_named_unless_it_fits_every_case(wrong):
    assert general_diagnosis(verdicts(means, wrong)) is None


@pytest.mark.parametrize(
    ("wrong", "phrase"),
    [
        (lambda X: max(X, 0), "one truth value"),
        (lambda X: X - X.mean(axis=1), "do not line up"),
        (lambda X: X @ X, "`.T` missing"),
        (lambda X: X[len(X) / 2], "whole number"),
        (lambda X: X.sort()[0], "is None"),
    ],
)
def test_a_common_error_is_explained(wrong, phrase):
    assert phrase in error_advice(verdicts(means, wrong)[0].outcome.detail)


def test_the_mutator_keeps_what_is_above_the_function():
    [(_, mutant), *_] = mutants_of("import math\nTWO = 2\ndef f(x):\n    return math.pi * TWO + x")
    exec(compile(mutant, "mutant", "exec"), namespace := {})
    assert namespace["TWO"] == 2 and namespace["f"](1) != 2 * np.pi + 1


def test_the_mutator_makes_each_kind_of_change():
    source = "def f(x):\n    x = abs(x)\n    return np.mean(x[x > 0], axis=0) - x.min()"
    names = {name.split(" -> ")[1] for name, _ in mutants_of(source)}
    assert {
        "pass",
        "x",
        "x >= 0",
        "x > 1",
        "axis=1",
        "x.max()",
        "np.sum(x[x > 0], axis=0)",
    } <= names
    assert any(") + x.min()" in name for name in names)


RAISING = """Ridge().fit([[np.nan]], [1]); Ridge().fit(t, [1, 2]);
    OneHotEncoder().fit([["a"]]).transform([["b"]]); Ridge().predict([[1]]); t.drop(columns="b");
    make_column_transformer(("drop", ["a"])).fit(np.ones((2, 2)));
    GaussianNB().fit(OneHotEncoder().fit_transform(t), [0, 1]);
    Ridge().fit([[1]], [1]).predict([[1, 2]]); Ridge().fit([[1]], [1, 2]); Ridge().fit(v, v);
    bool(t); bool(v); v + v[:2]; v @ v[:2]; v[0.5]; float(v); v.sum(axis=1); v[3]; math.exp(1e3);
    1 / 0; np.linalg.inv(np.ones((2, 2))); w; v.sort()[0]; [1] - 1; v & v; {v}; max([]);
    math.log(0); len(v.sum); {}[0]; np.arange(3).__iadd__(0.5); v(0)"""


@pytest.mark.parametrize(
    ("code", "advice"), list(zip(map(str.strip, RAISING.split(";")), ERRORS.values(), strict=True))
)
def test_each_advice_fits_its_error_as_the_libraries_now_word_it(code, advice):
    names = {"np": np, "math": math, "v": np.ones(3), "t": pd.DataFrame({"a": ["x", "y"]})}
    names |= {
        one.__name__: one for one in (GaussianNB, OneHotEncoder, Ridge, make_column_transformer)
    }
    with pytest.raises(Exception) as raised:
        eval(code, names)
    assert error_advice(f"{raised.typename}: {raised.value}") == advice
