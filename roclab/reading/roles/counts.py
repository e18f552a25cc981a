"""The rule that finds how many cases each row stands for."""

from collections.abc import Iterator, Sequence

from roclab.language import Message
from roclab.language.notes import Note, WarningNote
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.table.column import Column


def counts_the_cases(findings: Findings) -> Iterator[Finding]:
    """Take a count unasked only where nothing suggests that each row is one case."""
    if findings.choices.frequency is not None:
        return
    used = [findings.truth, *findings.having("score"), *findings.having("predicted")]
    spare = [c for c in findings.table.columns if c not in used and c.title and not c.parent]
    numbers = [column for column in findings.undecided if column.is_numeric]
    # GROUP BY gives each pair of labels once, which a table of cases hardly ever does.
    is_grouped = _are_distinct(used) and not any(column.is_fractional for column in used)
    named = [c for c in numbers if c.hints.says_count or (is_grouped and "amount" in c.hints.kinds)]
    others = [column for column in spare if column not in named[:1]]
    if named and (not others or _is_grouped_by(used, others)):
        is_sure = not others and _are_distinct(used) and not _may_be_an_id(named[0], is_grouped)
        note = Note("Each row counts as many cases as column {name} says.", name=named[0].name)
        reason = Message("Its name says that it counts cases, and the rows are groups of them.")
        yield Finding(
            named[0], "frequency", reason, note if is_sure else note.as_warning("frequency")
        )
        return
    whole = [c for c in numbers if not (c.is_fractional or c.is_constant)]
    amounts = [c for c in whole if is_grouped or (len(spare) == 1 and "amount" in c.hints.kinds)]
    if doubtful := named or amounts:
        reason = Message("It may count cases, but each row seems to be one case.")
        yield Finding(doubtful[0], "unused", reason, may_be_the_frequency(doubtful[0]))


def may_be_the_frequency(column: Column) -> WarningNote:
    return WarningNote(
        "Each row counts as one case. If column {name} is the number of cases, choose it "
        "as the frequency.",
        name=column.name,
    ).settled_by("frequency")


def _are_distinct(columns: Sequence[Column]) -> bool:
    rows = list(zip(*(column.sample for column in columns), strict=True))
    return len(set(rows)) == len(rows)


def _is_grouped_by(used: list[Column], others: list[Column]) -> bool:
    """Rows differ only by a few sites or folds, as GROUP BY label, score, site leaves them."""
    rows = list(zip(*(column.sample for column in used), strict=True))
    are_groups = all(0 < 4 * len(column.classes) <= len(rows) for column in others)
    return are_groups and 3 * len(set(rows)) <= 2 * len(rows) and _are_distinct([*used, *others])


def _may_be_an_id(column: Column, is_grouped: bool) -> bool:
    """A column named "N" numbers the rows as often as it counts cases."""
    return column.hints.kinds == {"n"} and column.is_distinct and not is_grouped
