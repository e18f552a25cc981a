"""The process of the `roclab` command, which `python -m roclab` starts too."""

import atexit
import gc

from roclab.cli import main


def run() -> None:
    # Searching for garbage among the libraries' objects, as they load and again on leaving, takes
    # a tenth of the time of evaluating a million rows.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    main(prog_name="roclab")


if __name__ == "__main__":
    run()
