"""Notices answers that number the classes from another start, as 1 to 3 for 0 to 2."""

from collections.abc import Collection

from roclab.language import Message, Verbatim, joined


def steps_onto(answers: Collection[str], classes: Collection[str]) -> list[int]:
    """Give which of −1 and 1, added to every answer, makes it a class.

    >>> steps_onto(["1", "2", "3"], ["0", "1", "2"]), steps_onto(["0", "1", "2"], ["0", "1"])
    ([-1], [])
    """
    if not all(name.isdecimal() and len(name) < 10 for name in (*answers, *classes)):
        return []
    numbers = {int(name) for name in classes}
    return [step for step in (-1, 1) if {int(name) + step for name in answers} <= numbers]


def with_renaming(fault: Message, answers: Collection[str], classes: Collection[str]) -> Message:
    """Add what to do about answers of which some are no class."""
    remedy = Message("Write each as one of the classes.")
    if steps_onto(answers, classes):
        given, wanted = sorted(map(int, answers)), sorted(map(int, classes))
        remedy = Message(
            "The answers run from {low} to {high}, and the classes from {first} to {last}: they "
            "seem to be off by one. Number them as the classes are.",
            low=Verbatim(given[0]),
            high=Verbatim(given[-1]),
            first=Verbatim(wanted[0]),
            last=Verbatim(wanted[-1]),
        )
    return joined(fault, remedy)
