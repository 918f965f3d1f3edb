"""Word the verdicts on a student's model, and on a student's test."""

from collections.abc import Iterator, Sequence

from source_helpers.checking.assessment import Assessment, Flaw
from source_helpers.checking.errors import error_advice
from source_helpers.checking.judge import Fault, Verdict
from source_helpers.checking.messages import Message, Verbatim
from source_helpers.checking.records import Candidate, ModelTrial

MODEL_PASSES = "passes every trial"
ADVICE = {
    Flaw.HINDSIGHT: "Its predictions change with {unknown}, which is empty in every new row. "
    "Any score below is with it empty. Leave it out, and "
    "do not trust any estimate that you made with it.",
    Flaw.UNTAUGHT: "Fitted to shuffled targets, it predicted exactly the same. So it is a fixed "
    "rule, or it learned elsewhere, perhaps from the rows that it is scored on. Learn in `fit`.",
    Flaw.EMPTY: "No new row has {unknown}. So `dropna()` would drop them all, and a step that "
    "takes every column would meet a gap. Choose your columns first.",
    Flaw.VALUES: "`predict` must return {values} for every row.",
    Flaw.UNSEEN: "Decide what a new category should become. scikit-learn's encoders have "
    "`handle_unknown` for that.",
    Flaw.GAPS: "A column with no gap in the training rows may have one later. Fill gaps with "
    "something learned in `fit`, such as the training rows' median.",
    Flaw.COMPANY: "That happens when `predict` or `transform` works out a mean, a quantile or a "
    "list of categories from the rows in front of it, or draws random numbers. Work such things "
    "out in `fit`, and keep them.",
}


def model_report(name: str, assessment: Assessment, footer: str) -> Message:
    trial, share = assessment.trial, assessment.share
    setting = (
        f"Your model was fitted to the first {trial.experiment.rows:,} rows of "
        f"`{trial.experiment.file}`, and scored on {len(trial.targets):,} of the rest."
    )
    blocks = [*_flaws(assessment), setting]
    if assessment.score:
        blocks.append(Verbatim(_ladder(assessment)))
    blocks.append("Your mark comes from rows that you do not have, after a fit to the whole file.")
    if share == 1:
        return Message("good", f"{name}: {MODEL_PASSES}", *blocks)
    title = f"{name}: would earn {share:.0%} of its points on these rows"
    return Message("bad", title, *blocks, *filter(None, [footer]))


def _flaws(assessment: Assessment) -> Iterator[str]:
    trial = assessment.trial
    unknown = " or ".join(f"`{name}`" for name in trial.unknown)
    values = " or ".join(f"{label:g}" for label in trial.labels) or "a finite number"
    for flaw, error in assessment.flaws.items():
        yield f"{flaw.value} {flaw.cost} {ADVICE[flaw].format(unknown=unknown, values=values)}"
        if error:
            yield Verbatim(error)


def _ladder(assessment: Assessment) -> str:
    """The student's loss in its place among the baseline's, the bands' and the reference's."""
    trial: ModelTrial = assessment.trial
    steps = [(trial.baseline, "the baseline"), (trial.reference, "the reference")]
    for number, limit in enumerate(trial.limits, start=1):
        steps.append((limit, f"or less earns {number / len(trial.limits):.0%}"))
    steps.append((assessment.loss, "<- yours"))
    lines = (f"  {loss:>9.4g}  {label}" for loss, label in sorted(steps, reverse=True))
    return "\n".join([trial.loss_name.capitalize(), *lines])


def candidates_report(name: str, verdicts: Sequence[Verdict], footer: str) -> Message:
    """A test that rejects a right implementation earns nothing, so that comes first."""
    cases = [(one, one.case) for one in verdicts if isinstance(one.case, Candidate)]
    if any(verdict.fault is Fault.UNATTEMPTED for verdict in verdicts):
        return Message(
            "bad",
            f"{name}: still has its placeholder",
            "Your test reaches `raise NotImplementedError()`, so it stops with an error even for "
            "a right implementation. Delete that line.",
            *filter(None, [footer]),
        )
    for verdict, case in cases:
        if verdict.fault is Fault.REJECTS_RIGHT:
            outcome = verdict.outcome
            error = f"{outcome.place}\n{outcome.detail}".strip() or "Your test returned False."
            is_assert = outcome.detail.startswith("AssertionError") or not outcome.detail
            advice = case.advice if is_assert else error_advice(outcome.detail)
            return Message(
                "bad",
                f"{name}: rejects a right implementation",
                f"This one is right: {case.name}. Until your test accepts it, it earns nothing.",
                Verbatim(error),
                *filter(None, [advice, footer]),
            )
    wrong = [(verdict, case) for verdict, case in cases if not case.is_right]
    missed = [case for verdict, case in wrong if verdict.fault]
    return Message(
        "bad",
        f"{name}: catches {len(wrong) - len(missed)} of {len(wrong)} wrong implementations",
        "It accepts the right ones. These kinds slip through:",
        f"• {missed[0].name}. {missed[0].advice}",
        *(f"• {case.name}" for case in missed[1:]),
        *filter(None, [footer]),
    )
