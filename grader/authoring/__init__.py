"""From a lesson folder to what students get, and its audit. `checks.py` imports this."""

lazy from grader.authoring.checks_file import Checks, right, wrong
lazy from grader.authoring.declarations import Arguments
lazy from grader.authoring.problems import choice, number, scenario, typeset
lazy from source_helpers.checking.records import Between, Built, Problem

__all__ = [
    "Arguments",
    "Between",
    "Built",
    "Checks",
    "Problem",
    "choice",
    "number",
    "right",
    "scenario",
    "typeset",
    "wrong",
]
