"""Write a delimited text file, or change one's cells while every other byte stays as it was."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import webencodings

from grader.course.errors import CourseError

MAX_MB = 50
DELIMITERS = ",;\t"


@dataclass
class Sheet:
    """`raw` holds each cell as the file spells it, quotes included, and `ends` each line's end."""

    raw: list[list[str]]
    ends: list[str]
    delimiter: str
    encoding: str
    byte_order_mark: bytes

    def __post_init__(self) -> None:
        self.rows = [[_unquoted(cell) for cell in row] for row in self.raw]

    def get(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    def put(self, row: int, column: int, number: str) -> None:
        cells = self.raw[row]
        cells += [""] * (column + 1 - len(cells))
        quoted = cells[column].startswith('"') or self.delimiter in number
        cells[column] = f'"{number}"' if quoted else number

    @property
    def decimal_mark(self) -> str:
        """As the file's own numbers have it. Semicolons part cells where the comma is taken."""
        marks = [
            found[1]
            for row in self.rows
            for cell in row
            if (found := re.fullmatch(r"\d+([.,])\d{1,2}", cell))
        ]
        return max(".,", key=marks.count) if marks else "," if self.delimiter == ";" else "."

    def content(self) -> bytes:
        lines = (
            self.delimiter.join(row) + end for row, end in zip(self.raw, self.ends, strict=True)
        )
        return self.byte_order_mark + "".join(lines).encode(self.encoding, "surrogateescape")


def readings(path: Path) -> Iterator[Sheet]:
    """The file as each delimiter would part it. Only the right one gives a known header."""
    if path.stat().st_size > MAX_MB << 20:
        raise CourseError(f"{path.name} is larger than {MAX_MB} MB.")
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CourseError(f"{path.name} is a workbook. Save it, or download it, as CSV.")
    try:
        text, encoding = webencodings.decode(content, "utf-8", errors="surrogateescape")
    except UnicodeDecodeError:
        raise CourseError(f"{path.name} is not a text file. Download it again as CSV.") from None
    byte_order_mark = content.removesuffix(text.encode(encoding.name, "surrogateescape"))
    for delimiter in DELIMITERS:
        # A cell, which may begin with a quoted part, and the delimiter or line end after it.
        cell = re.compile(rf'((?:"(?:[^"]|"")*+")?[^{delimiter}\r\n]*)({delimiter}|\r\n|\r|\n|\Z)')
        raw: list[list[str]] = [[]]
        ends = []
        for found in cell.finditer(text):
            raw[-1].append(found[1])
            if found[2] != delimiter:
                ends.append(found[2])
                if not found[2]:
                    break
                raw.append([])
        yield Sheet(raw, ends, delimiter, encoding.name, byte_order_mark)


def csv_file(columns: Sequence[str], rows: Iterable[Mapping[str, str]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and reformat one like a number."""
    return f"'{text}" if re.match(r"\s*[=+\-@]|[\t\r]|0\d*$|\d{12,}$|\d+[eE]\d+$", text) else text


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"').strip() if quoted else cell
