"""Decides whether a column says how many cases each row stands for."""

from roclab.language import Message
from roclab.reading.table.column import Column


def find_count(used: list[Column], spare: list[Column], notes: list[Message]) -> Column | None:
    """Take a count unasked only where nothing suggests that each row is one case."""
    numbers = [column for column in spare if column.is_numeric and not column.is_counter]
    rows = list(zip(*(column.sample for column in used), strict=True))
    # GROUP BY gives each pair of labels once, which a table of cases hardly ever does.
    is_grouped = len(set(rows)) == len(rows) and not any(c.is_fractional for c in used)
    named = [c for c in numbers if c.hints.says_count or (is_grouped and "amount" in c.hints.kinds)]
    if named and len(spare) == 1:
        note = Message("Each row counts as many cases as column {name} says.", name=named[0].name)
        notes.append(note)
        return named[0]
    possible = named or [
        column
        for column in numbers
        if not (column.is_fractional or column.hints.says_id)
        and (is_grouped or (len(spare) == 1 and "amount" in column.hints.kinds))
    ]
    if possible:
        notes.append(
            Message(
                "Each row counts as one case. If column {name} is the number of cases, choose it "
                "as the frequency.",
                name=possible[0].name,
            )
        )
    return None
