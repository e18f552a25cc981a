"""Reads an assignment: the hidden truth once, and then what each student handed in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from roclab.language import Message
from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.predictions import Predictions
from roclab.predictions.submissions import Submission
from roclab.reading.assignment.students import Student, is_a_table, students_in
from roclab.reading.assignment.truth import Truth, read_truth
from roclab.reading.assignment.work import is_meant_as_work, read_work
from roclab.reading.bundles import Member, of_bytes
from roclab.reading.files import read_table

__all__ = ["Student", "Truth", "read_submissions", "read_truth", "students_in"]

_MOST_TABLES = 20


def read_submissions(students: Sequence[Student], truth: Truth) -> Iterator[Submission]:
    """One at a time, so that only one student's files are in memory."""
    for student in students:
        try:
            yield Submission(student.name, _of_one_student(student.files, truth))
        except Refusal as refusal:
            yield Submission(student.name, Refusal(refusal.message, refusal.choice))


def _of_one_student(handed_in: Sequence[Member], truth: Truth) -> Predictions:
    """To take the best of several files would pay those who hand in many."""
    files = [inner for file in handed_in for inner in _opened(file)] or handed_in
    tables = [file for file in files if is_a_table(file)] or [
        file for file in files[:_MOST_TABLES] if _holds_work(file, truth)
    ]
    if not tables:
        message = Message(
            "This is not a table of predictions: {files}. Hand in a CSV file or a workbook, alone "
            "or in a ZIP.",
            files=[file.path.name for file in files],
        )
        raise Refusal(message)
    if len(tables) > _MOST_TABLES:
        raise _several([file.path.name for file in tables])
    if len(files) == 1:
        return _read(files[0], truth)
    usable: dict[bytes, Predictions] = {}
    refusals = []
    for file in tables:
        try:
            usable.setdefault(file.read(), _read(file, truth))
        except Refusal as refusal:
            refusals.append(refusal.within(file.path.name))
    if len(usable) > 1:
        raise _several([each.file for each in usable.values()])
    if not usable:
        reasons = [refusal.message for refusal in refusals]
        raise Refusal(_one_after_another(reasons[:3]))
    (found,) = usable.values()
    note = Note("Of {count} files, {file} was graded.", count=len(files), file=found.file)
    return replace(found, notes=(note.as_warning(None), *found.notes)) if refusals else found


def _opened(file: Member) -> Sequence[Member]:
    is_a_zip = file.path.suffix.lower() == ".zip"
    return of_bytes(file.path.name, file.read()).members if is_a_zip else [file]


def _holds_work(file: Member, truth: Truth) -> bool:
    try:
        return is_meant_as_work(read_table(file.path.name, file.read()), truth)
    except Refusal:
        return False


def _read(file: Member, truth: Truth) -> Predictions:
    return read_work(read_table(file.path.name, file.read()), truth)


def _one_after_another(messages: Sequence[Message]) -> Message:
    first, *rest = messages
    return Message("{text} {more}", text=first, more=_one_after_another(rest)) if rest else first


def _several(files: list[str]) -> Refusal:
    return Refusal(
        Message("More than one file could be the answer: {files}. Hand in just one.", files=files)
    )
