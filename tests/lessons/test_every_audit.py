"""A quick, seeded part of `make audit`."""

import sys

import pytest

from grader.authoring.auditing import audit_lesson, audit_pool
from tests.support import ROOT, load_student


@pytest.fixture(scope="session")
def pool():
    if sys.platform == "win32":
        pytest.skip("the audit needs signals")
    with audit_pool(1) as pool:
        yield pool


def test_a_sample_of_the_audit_finds_no_fault(lesson, pool):
    audit = pool.submit(audit_lesson, ROOT / "solutions" / lesson, seeds=1, sample=4).result()
    assert not audit.faults
    formulas = [one for one in load_student(lesson).record.exercises.values() if one.is_formula]
    assert audit.counts["killed"] >= len(formulas)
    assert audit.counts["right answers"] >= 2 * audit.counts["exercises"]
