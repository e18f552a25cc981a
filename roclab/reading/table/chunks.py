"""Turns a column's cells into a NumPy array, on all processors if they are many."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import current_thread, main_thread
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_PARALLEL_CELLS = 100_000  # Fewer do not repay starting the threads.


def to_numpy(cells: pa.ChunkedArray, convert: Callable[[pa.Array], pa.Array]) -> NDArray[Any]:
    """Give the numbers that `convert` makes of the cells. It must treat each cell alone.

    A visitor's thread works alone: the server may stop it while it holds a lock of the pool's.
    """
    # Arrow's own to_numpy would import pandas, which takes longer than reading a million rows.
    if len(cells) < _PARALLEL_CELLS or current_thread() is not main_thread():
        return np.from_dlpack(convert(cells).combine_chunks())
    with ThreadPoolExecutor(pa.cpu_count()) as threads:
        return np.concatenate([np.from_dlpack(each) for each in threads.map(convert, cells.chunks)])
