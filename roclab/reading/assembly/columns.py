"""What `Predictions` keeps of a table's columns: each one's role, and the cells of the spare."""

from collections.abc import Iterator
from dataclasses import replace

from roclab.predictions import ColumnRole, Identity, OtherColumn
from roclab.reading.roles.findings import Finding, Findings


def other_columns(findings: Findings) -> Iterator[OtherColumn]:
    """Give the columns that are left for grouping and joining.

    Only those of the predictions' own file can be ids; if an id was chosen, only that one.
    """
    chosen = findings.table.named(findings.choices.id) if findings.choices.id else None
    for table in filter(None, [findings.table, findings.answers]):
        for column in table.columns:
            if findings.found[column].role not in ("id", "unused"):
                continue
            other = column.as_other()
            if chosen and column in chosen:
                yield replace(other, identity=Identity.NAMED)
            elif findings.choices.id is not None or table is findings.answers:
                yield replace(other, identity=Identity.NONE)
            else:
                yield other


def column_roles(findings: Findings) -> Iterator[ColumnRole]:
    """The parts of a vector stand as the one column that the file has."""
    for table in filter(None, [findings.table, findings.answers]):
        shown: dict[str, Finding] = {}
        for column in table.columns:
            name, finding = column.parent or column.name, findings.found[column]
            if name not in shown or shown[name].role == "unused":
                shown[name] = finding
        for name, finding in shown.items():
            yield ColumnRole(
                table.file, name, finding.role, finding.reason, table is findings.answers
            )
