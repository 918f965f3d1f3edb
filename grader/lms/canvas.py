"""Canvas: its bulk download and upload, and its gradebook's CSV export."""

import re

from grader.gradebook.people import Person, folded
from grader.lms.grade_tables import HEADER_WITHIN, Column, Table, number_in
from grader.lms.system import Layout, Lms
from grader.marking.receipts import Receipt

GRADE_TITLE = r"(.+?) \(\d+\)"
"""As in "Nearest neighbours (77)"."""


class Canvas(Lms):
    name = "Canvas"
    naming = (
        r"(?:(?P<name>[^/]*?)_)??(?P<late>LATE_)?(?P<id>[1-9]\d*|anon_[^\W_]+)_"
        r"(?:(?P<upload>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>[^/]+)"
    )
    samples = (
        "kimalex_11_901_02_knn.ipynb",
        "kimalex_LATE_11_902_02_knn-1.ipynb",
        "anon_x7Gq2_903_02_knn.ipynb",
        "kimalex_11_text.html",
    )
    feedback_upload = (
        "Upload it with Re-Upload Submissions. Canvas gives each page the name of the file that "
        "the student handed in, so tell the class to rename it to end in .html."
    )

    def feedback_name(self, person: Person, receipt: Receipt, lesson: str) -> str | None:
        """The first two numbers must be the user and one of their uploads, so the name has none.

        Canvas ignores a file whose last part begins with "link", as a lesson's might.
        """
        if not receipt.last_upload:
            return None
        name = re.sub(r"[\W\d_]", "", person.name) or "student"
        who = person.lms_id if person.lms_id.startswith("anon_") else f"{name}_{person.lms_id}"
        return f"{who}_{receipt.last_upload}_feedback.html"

    def read_layout(self, table: Table) -> Layout | None:
        if not (ids := table.positions("id")) or not table.positions("student", "lastname"):
            return None
        sheet, top = table.sheet, table.top
        below = range(top + 1, min(top + HEADER_WITHIN, len(sheet.rows)))
        possible = next((n for n in below if "points possible" in map(folded, sheet.rows[n])), top)
        columns = [
            Column(index, found[1], number_in(sheet.get(possible, index)))
            for index, found in table.titled(GRADE_TITLE)
        ]
        names = sorted(table.positions("student", "lastname", "firstname"))
        return columns, table.students(lambda row: table.text(row, ids), names)
