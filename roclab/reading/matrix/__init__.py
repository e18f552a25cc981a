"""Finds a ready-made confusion matrix in a text or a sheet, whatever stands around it."""

from roclab.reading.matrix.finding import find_matrix
from roclab.reading.matrix.lines import MOST_LINES, rows_of_cells, splittings
from roclab.reading.matrix.ready import OTHER_AXIS, Axis, ReadyMatrix

__all__ = [
    "MOST_LINES",
    "OTHER_AXIS",
    "Axis",
    "ReadyMatrix",
    "find_matrix",
    "rows_of_cells",
    "splittings",
]
