"""`roclab grade` as a whole process: a class of 120 against one student."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from benchmarks.measure import Finding, against, fastest, predictions

STUDENTS, ROWS = 120, 10_000


def run() -> Iterator[Finding]:
    random = np.random.default_rng(0)
    actual, _ = predictions(ROWS)
    cases = pd.DataFrame({"id": np.arange(1, ROWS + 1)})
    with tempfile.TemporaryDirectory() as folder:
        truth, handed_in = Path(folder, "truth.csv"), Path(folder, "handed_in")
        handed_in.mkdir()
        cases.assign(label=actual).to_csv(truth, index=False)
        for student in range(STUDENTS):
            scores = expit(random.normal(random.uniform(1, 2) * actual - 1))
            shuffled = cases.assign(score=scores).sample(frac=1, random_state=student)
            shuffled.to_csv(handed_in / f"{student}.csv", index=False)
        works = {"one": handed_in / "0.csv", "all": handed_in}
        took = fastest({name: partial(_grade, truth, path) for name, path in works.items()}, 2)
    one, every = took.values()
    work = f"Grading {STUDENTS} submissions of {ROWS:,} rows over one"
    yield Finding(work, against(every, one), every / one, at_most=10)


def _grade(truth: Path, submissions: Path) -> None:
    call = [sys.executable, "-m", "roclab", "grade", str(truth), str(submissions)]
    subprocess.run(call, check=True, capture_output=True)
