"""A lesson's marks, or the term's, as a CSV file for any spreadsheet."""

from collections.abc import Mapping

from grader.course.numbers import points_text
from grader.lms.delimited import as_text, csv_file
from grader.lms.term_marks import Line, TermMarks
from grader.marking.class_marks import ClassMarks, Result


def plain_csv(marks: ClassMarks, lenient: bool) -> bytes:
    titles = [as_text(item.title) for item in marks.items]
    columns = ["student", "name", "lms id", "status", *titles]
    columns += ["late penalty", "total", "out of", "handed in", "note"]
    rows = {person: {"status": "missing"} for person in marks.missing}
    rows |= {result.person: _row(result, lenient) for result in marks.results}
    lines = []
    for person in sorted(rows, key=lambda person: person.id):
        who = {"student": person.id, "name": person.name, "lms id": person.lms_id}
        who = {key: as_text(value) for key, value in who.items()}
        lines.append(who | rows[person] | {"out of": points_text(marks.possible)})
    return csv_file(columns, lines)


def totals_csv(term: TermMarks) -> bytes:
    titles = {
        lesson: as_text(f"{lesson} (out of {points_text(possible)})")
        for lesson, possible in term.possible.items()
    }
    columns = ["student", "name", "ids", "status", *titles.values()]
    return csv_file(
        [*columns, "total (%)", "dropped", "note"], (_line(line, titles) for line in term.lines)
    )


def _line(line: Line, titles: Mapping[str, str]) -> dict[str, str]:
    who = line.who
    texts = {"student": who.label, "name": who.name, "ids": "; ".join(who.all_ids)}
    texts |= {"dropped": "; ".join(line.dropped), "note": "; ".join(line.notes)}
    row = {column: as_text(text) for column, text in texts.items()} | {"status": line.status}
    for lesson, cell in line.cells.items():
        is_graded = cell.status == "graded"
        row[titles[lesson]] = points_text(cell.points or 0) if is_graded else cell.status
    return row | ({} if line.percent is None else {"total (%)": points_text(line.percent)})


def _row(result: Result, lenient: bool) -> dict[str, str]:
    notes = result.summary.problems if result.failed else result.reasons
    notes = notes or (["marked late by the LMS"] if result.marked_late else [])
    row = {"status": result.status, "note": as_text("; ".join(notes))}
    if result.handed_in:
        row["handed in"] = result.handed_in.isoformat(" ", "seconds")
    for item, score in result.scores.items():
        if result.has_total(lenient) or not score.pending:
            row[as_text(item.title)] = points_text(score.points)
    if result.has_total(lenient):
        row |= {"late penalty": points_text(result.penalty), "total": points_text(result.total)}
    return row
