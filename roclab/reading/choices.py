"""What the user has said about a table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    """Column names. None leaves a choice to us; an empty value means "no such column".

    `rows` says what the rows of a ready-made matrix are: "actual" or "predicted". `order`
    lists score and predicted columns in the order that their models should have.
    """

    truth: str | None = None
    score: tuple[str, ...] | None = None
    predicted: tuple[str, ...] | None = None
    frequency: str | None = None
    rows: str | None = None
    order: tuple[str, ...] = ()
