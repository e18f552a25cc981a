"""The process of the `roclab` command, which `python -m roclab` starts too."""

import atexit
import gc
import os

from roclab.cli import main


def run() -> None:
    # Searching for garbage among the libraries' objects, as they load and again on leaving, takes
    # a tenth of the time of evaluating a million rows.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # No matrix here is large enough for OpenBLAS's threads, which spin as NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    main(prog_name="roclab")


if __name__ == "__main__":
    run()
