"""What commands say about marks that wait."""

from types import SimpleNamespace

from grader.commands.notices import list_unmarked
from grader.gradebook.people import Person
from grader.marking.items import Item


def test_unmarked_answers_are_counted_by_question_and_only_a_few_are_named(capsys):
    items = [Item("one", name, name, 1, False, ()) for name in ("why", "plot", "done")]
    results = [
        SimpleNamespace(person=Person(f"s{n}"), status="unmarked", pending=items[: 1 + (n < 2)])
        for n in range(1000)
    ]
    results[-1].status = "held"
    list_unmarked("Waiting", SimpleNamespace(items=items, results=results))
    assert capsys.readouterr().out.splitlines() == [
        "Waiting:",
        "  why, for 999 students",
        "  plot, for 2 students: s0; s1",
    ]
