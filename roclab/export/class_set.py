"""A lecturer's exercises: a CSV and a printable sheet for each student, and one answer key."""

import io
import zipfile

from roclab.language import Translator, exact
from roclab.lessons.exercise import make_exercise, solution
from roclab.presentation.markup import render

MOST_STUDENTS = 1000


def class_set(count: int, seed: int, _: Translator) -> dict[str, bytes]:
    """Give the files by name. A student's exercise depends on the seed and their number alone."""
    exercises = {student: make_exercise(seed, student) for student in range(1, count + 1)}
    files = {}
    for student, exercise in exercises.items():
        rows = [f"{'np'[actual]},{exact(score)}\n" for actual, score in exercise.cases.rows]
        files[f"exercise-{student:03}.csv"] = "".join(["actual,score\n", *rows])
        files[f"exercise-{student:03}.html"] = render(
            "lessons/student_sheet.html", _, student=student, exercise=exercise
        )
    solutions = {student: solution(exercise, _) for student, exercise in exercises.items()}
    files["answer-key.html"] = render(
        "lessons/answer_key.html", _, exercises=exercises, solutions=solutions, seed=seed
    )
    return {name: text.encode() for name, text in files.items()}


def zipped(files: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            # A bare ZipInfo has a fixed date, so the same seed gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            writer.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
