"""The `mlcourse` command. Its imports are lazy, so that `--help` answers at once."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
lazy from importlib.metadata import requires

import click

from grader.commands.startup import start_quickly
from grader.course.errors import CourseError
from grader.course.folders import Course
lazy from grader.authoring.distribution import new_course
lazy from grader.authoring.new_lesson import add_lesson
lazy from grader.commands.audit import audit_lessons
lazy from grader.commands.collect import collect_download
lazy from grader.commands.export import export_grades
lazy from grader.commands.feedback import write_feedback
lazy from grader.commands.grade import grade_class
lazy from grader.commands.handing_out import write_handouts, write_zip
lazy from grader.commands.lab import open_lab
lazy from grader.commands.mark import open_marking_page
lazy from grader.commands.marking_sheet import read_sheet, write_sheet
lazy from grader.commands.release import release_lessons
lazy from grader.commands.report import write_report
lazy from grader.commands.review import review as review_marks
lazy from grader.commands.site import build_site
lazy from grader.commands.solution import show_solution
lazy from grader.commands.status import show_status
lazy from grader.commands.totals import write_totals
lazy from grader.commands.update import update_work
lazy from grader.marking.deciding import Decision
lazy from grader.running.sandbox.workers import Sandbox


class Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        """In the order of use, a learner's first."""
        return list(self.commands)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except ModuleNotFoundError as error:
            library = str(error.name).partition(".")[0]
            if not any(one.startswith(library) for one in requires("mlcourse") or []):
                raise
            raise click.ClickException(
                f"This command needs {library}, which is not installed. `make lab` installs "
                "only what a learner needs: run `make setup`."
            ) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mlcourse")
@click.pass_context
def main(context: click.Context) -> None:
    """A course on the foundations of machine learning. Run these in the course's folder."""
    if context.invoked_subcommand != "lab":
        start_quickly()


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("jupyter_options", nargs=-1, type=click.UNPROCESSED)
def lab(jupyter_options: tuple[str, ...]) -> None:
    """Open the course's home page, and your own copies of the lessons in JupyterLab.

    After a new release, it first brings your notebooks up to date, and keeps a backup.
    Options such as --no-browser and --port=8890 are passed on to JupyterLab.
    """
    open_lab(Course.here(), jupyter_options)


@main.command()
@click.argument("lessons", nargs=-1)
def status(lessons: tuple[str, ...]) -> None:
    """Run your notebooks afresh, and show your progress and what to do next.

    Name LESSONS to see each of their exercises.
    """
    show_status(Course.here(), lessons)


@main.command()
@click.argument("lessons", nargs=-1)
def update(lessons: tuple[str, ...]) -> None:
    """Bring a new release into work/, or mend a notebook there. Your answers stay."""
    if not update_work(Course.here(), lessons, mend=True):
        click.echo("Your notebooks are up to date.")


@main.command()
@click.argument("lesson")
@click.argument("exercise")
def solution(lesson: str, exercise: str) -> None:
    """Show the worked solution of an exercise, such as `solution 02 knn_regress`."""
    show_solution(Course.here(), lesson, exercise)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--student", is_flag=True, help="Only the lessons, without their solutions.")
def new(folder: Path, student: bool) -> None:
    """Lay out a course in a new folder."""
    new_course(folder, student)
    click.echo(f"Made {folder}. In it, run `mlcourse {'lab' if student else 'release'}`.")


@main.command("zip")
@click.argument("lessons", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="lessons.zip",
    show_default=True,
)
def zip_lessons(lessons: tuple[str, ...], output: Path) -> None:
    """Pack the released LESSONS (default: all) for a class, with no solution or hidden check."""
    course = Course.here()
    write_zip(course, course.choose_released(lessons), output)


def output_folder[F: Callable[..., None]](default: str) -> Callable[[F], F]:
    kind = click.Path(file_okay=False, path_type=Path)
    described = f"[default: {default}/ in the course's folder]"
    return click.option("-o", "--output", metavar="DIR", type=kind, help=described)


@main.command()
@click.argument("lessons", nargs=-1)
@output_folder("handouts")
def handout(lessons: tuple[str, ...], output: Path | None) -> None:
    """Write each of the released LESSONS (default: all) as one file that runs by itself.

    It is for Colab, Kaggle, VS Code or a JupyterHub, and holds no solution or hidden check.
    """
    course = Course.here()
    write_handouts(course, course.choose_released(lessons), output or course.root / "handouts")


@main.command()
@click.argument("lessons", nargs=-1)
@output_folder("site")
def site(lessons: tuple[str, ...], output: Path | None) -> None:
    """Build the released LESSONS (default: all) as a static book, with no solution in it."""
    course = Course.here()
    build_site(course, course.choose_released(lessons), output or course.root / "site")


@main.command()
@click.argument("lessons", nargs=-1)
def release(lessons: tuple[str, ...]) -> None:
    """Build the notebooks and checks of LESSONS (default: all) and enter them in the gradebook."""
    course = Course.here()
    chosen = course.choose(lessons)  # A wrong name is refused before the slow import.
    release_lessons(course, chosen)


@main.command()
@click.argument("lesson")
@click.argument("download", metavar="ZIP_OR_DIR", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--lms",
    metavar="NAME",
    help="Where it is from: canvas, moodle, blackboard or brightspace; or folders or files, if "
    "there is one for each student. [default: told from the names]",
)
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Moodle's grading worksheet, which says when each handed in, and who they are.",
)
def collect(lesson: str, download: Path, lms: str | None, worksheet: Path | None) -> None:
    """Sort an LMS download, or a folder per student, into submitted/.

    The exit status is 1 if any file could not be placed.
    """
    if not collect_download(Course.here(), lesson, download, lms, worksheet):
        raise SystemExit(1)


@main.command()
@click.argument("lesson")
@click.option("--force", is_flag=True, help="Grade unchanged submissions afresh too.")
@click.option("--jobs", type=click.IntRange(min=1), help="Workers at once. [default: one per core]")
@click.option("--unconfined", is_flag=True, help="Let student code do whatever you can.")
def grade(lesson: str, force: bool, jobs: int | None, unconfined: bool) -> None:
    """Grade submitted/ into autograded/ and the gradebook.

    The exit status is 1 if any submission could not be graded.
    """
    course = Course.here()
    with Sandbox() as sandbox:  # It warms up while `grade_class` is imported.
        if not grade_class(course, lesson, sandbox, force=force, jobs=jobs, unconfined=unconfined):
            raise SystemExit(1)


@main.command()
@click.argument("lesson")
@click.argument("words", metavar="[STUDENT]... [EXERCISE=POINTS]...", nargs=-1)
@click.option("--everyone", is_flag=True, help="Decide for every student who is held.")
@click.option("--accept", is_flag=True, help="Make their held marks final as they stand.")
@click.option("--zero", is_flag=True, help="Give 0 for their held marks.")
@click.option("--keep", is_flag=True, help="Keep the manual marks whose question's points changed.")
@click.option("--scale", is_flag=True, help="Scale those marks to the new points.")
def review(lesson: str, words: tuple[str, ...], everyone: bool, **flags: bool) -> None:
    """List the marks that are held for you, and why, or decide them.

    For example: `review 02`, `review 02 akim --accept`, `review 02 akim standardize=2.5`.
    """
    points, students = [w for w in words if "=" in w], [w for w in words if "=" not in w]
    rules: list[Any] = [name for name, given in flags.items() if given]
    if len(rules) > 1:
        raise click.UsageError("Choose one of --accept, --zero, --keep and --scale.")
    if (points or flags["accept"] or flags["zero"]) and bool(students) == everyone:
        raise click.UsageError("Either name the students, or write --everyone.")
    review_marks(Course.here(), lesson, students, Decision(points, *rules))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("lesson")
@click.argument("jupyter_options", nargs=-1, type=click.UNPROCESSED)
@click.option("--student", metavar="STUDENT", help="Open the page at this student's marks.")
@click.option(
    "--sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write what is left to mark as a CSV file, for a marker who has no access.",
)
@click.option(
    "--read",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Enter the marks from such a file.",
)
def mark(
    lesson: str,
    jupyter_options: tuple[str, ...],
    student: str | None,
    sheet: Path | None,
    read: Path | None,
) -> None:
    """Open a page on which to mark the written answers, and decide what is held.

    Options such as --no-browser and --port=8890 are passed on to Jupyter's server.
    """
    if sum(map(bool, (sheet, read, student or jupyter_options))) > 1:
        raise click.UsageError("--sheet and --read take no other option.")
    if sheet:
        write_sheet(Course.here(), lesson, sheet)
    elif not read:
        open_marking_page(Course.here(), lesson, student, jupyter_options)
    elif not read_sheet(Course.here(), lesson, read):
        raise SystemExit(1)


@main.command()
@click.argument("lesson")
@click.option(
    "--zip",
    "archive",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also pack them for the bulk upload of Moodle or Canvas, or else by student.",
)
def feedback(lesson: str, archive: Path | None) -> None:
    """Write a page for each student to feedback/."""
    write_feedback(Course.here(), lesson, archive)


@main.command()
@click.argument("lesson")
def report(lesson: str) -> None:
    """Write a page on the whole class to reports/."""
    write_report(Course.here(), lesson)


@main.command()
@click.argument("lessons", nargs=-1)
@click.option(
    "--into",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Fill in a copy of this gradebook file from your LMS.",
)
@click.option("--column", help="The column to fill, if its title does not name the lesson.")
@click.option(
    "--unmarked-as-zero", is_flag=True, help="Give a total even where marking is not done."
)
def export(
    lessons: tuple[str, ...], into: Path | None, column: str | None, unmarked_as_zero: bool
) -> None:
    """Write the grades of LESSONS (default: all that are handed in) to grades/."""
    export_grades(Course.here(), lessons, into, column, unmarked_as_zero)


@main.command()
def totals() -> None:
    """Write each person's marks and total for the term to grades/totals.csv.

    The weights, and how many lessons to drop, are in course.ini.
    """
    write_totals(Course.here())


@main.command()
@click.argument("name")
def add(name: str) -> None:
    """Start a lesson called NAME, such as 19_lasso, in solutions/."""
    course = Course.here()
    for path in add_lesson(course, name):
        click.echo(f"Wrote {path.relative_to(course.root)}.")
    click.echo(f"Edit them, and run `mlcourse release {name}`.")


@main.command()
@click.argument("lessons", nargs=-1)
@click.option(
    "--seeds", default=200, show_default=True, help="Private seeds to try right answers on."
)
@click.option("--verbose", is_flag=True, help="Also list every slip with the message that it gets.")
def audit(lessons: tuple[str, ...], seeds: int, verbose: bool) -> None:
    """Measure the checks of LESSONS (default: all) on mutants, right answers and slips."""
    course = Course.here()
    if not audit_lessons(course, course.choose(lessons), seeds, verbose):
        raise SystemExit(1)
