"""The roles that the user has given."""

from collections.abc import Iterator, Sequence

from roclab.language import Message
from roclab.language.refusal import Choice, Refusal
from roclab.predictions import Role
from roclab.reading.names import PLAINLY_NAMED
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.roles.one_hot import merged
from roclab.reading.table import Table
from roclab.reading.table.column import Column

CHOSEN = Message("You chose it.")


def chosen_by_the_user(findings: Findings) -> Iterator[Finding]:
    table, choices = findings.table, findings.choices
    truths = _named(findings.answers or table, [choices.truth], "truth")
    chosen: dict[Role, list[Column]] = {
        # To say in which direction a column runs is to say that it is a score.
        "score": _named(table, [*(choices.score or ()), *choices.lower], "score"),
        "predicted": _named(table, choices.predicted or (), "predicted"),
        "frequency": _named(table, [choices.frequency], "frequency"),
        "id": [] if findings.answers else _named(table, [choices.id], "id"),
    }
    plain = [c for c in chosen["score"] if c.hints.truth_rank >= PLAINLY_NAMED]
    for column in truths or [c for c in plain if len(c.classes) == 2 and not findings.answers]:
        if any(column in columns for columns in chosen.values()):
            message = Message(
                "Column {name} is the actual class, so it cannot have another role too.",
                name=column.name,
            )
            raise Refusal(message, "truth")
    if len(truths) > 1:
        yield Finding(merged(truths), "truth", CHOSEN, parts=tuple(truths))
    elif truths:
        yield Finding(truths[0], "truth", CHOSEN)
    for role, columns in chosen.items():
        yield from (Finding(column, role, CHOSEN) for column in columns)
    # One may split by the actual or the predicted class, so a plainly named column keeps its role.
    for column in table.named(choices.group) if choices.group else ():
        hints = column.hints
        if hints.truth_rank < PLAINLY_NAMED and not (hints.says_output or hints.says_id):
            yield Finding(column, "group", CHOSEN)


def _named(table: Table, names: Sequence[str | None], choice: Choice) -> list[Column]:
    found = (column for name in names if name for column in table.require(name, choice))
    return list(dict.fromkeys(found))
