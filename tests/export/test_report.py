import numpy as np
import pandas as pd
import pytest

from roclab import __version__
from tests.packed import unpacked


def report(command, text, *flags):
    path = command.folder / "report.html"
    assert command.run("report", command.file(text), "-o", str(path), *flags).exit_code == 0
    return path.read_text("utf-8")


@pytest.mark.parametrize("models", [1, 10])
def test_a_report_is_small_says_where_it_came_from_and_holds_no_rows(command, models):
    random = np.random.default_rng(0)
    y = random.integers(0, 2, 20_000)
    scores = {f"score_{name}": random.normal(y) for name in "abcdefghij"[:models]}
    table = pd.DataFrame({"patient": "Private Person", "y_true": y, **scores})
    html = report(command, table.to_csv(index=False), "--min-tpr", "0.9")
    assert len(html.encode()) < 3_000_000
    content = unpacked(html)
    assert '"thresholds"' in content
    assert "Private Person" not in html + content
    for fact in ("predictions.csv", "y_true", "score_a", "At least this recall: 0.9", __version__):
        assert fact in html
