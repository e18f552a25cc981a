"""The cell of a matrix whose cases the visitor has asked to see."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from roclab.views.state.session import session


@dataclass(frozen=True)
class Cell:
    """An `outcome` such as "fp", or else two classes. `model` is a place among those compared."""

    outcome: str | None = None
    actual: str | None = None
    predicted: str | None = None
    model: int = 0


def open_cell(report: Mapping[str, Any]) -> None:
    outcome, actual, predicted = (report.get(name) for name in ("outcome", "actual", "predicted"))
    session().parts["cell"] = Cell(outcome, actual, predicted, int(report.get("model", 0)))


def change_cell(**changes: Any) -> None:
    session().parts["cell"] = replace(opened_cell() or Cell(), **changes)


def opened_cell() -> Cell | None:
    cell: Cell | None = session().parts.get("cell")
    return cell


def close_cell() -> None:
    session().parts.pop("cell", None)
