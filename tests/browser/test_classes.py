import string
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn import metrics as sk

from tests.browser.dashboard import EMPTY, SAMPLES
from tests.by_hand import count_by_hand

LETTERS = [SAMPLES / "letters_forest.csv", SAMPLES / "letters_two_stage.csv"]


def test_two_files_of_26_classes_give_both_matrices_and_their_difference(visit):
    app = visit("compare?example=crossing")
    app.upload(*LETTERS)
    expect(app.main).to_contain_text("Difference:")
    app.settle()
    tables = [pd.read_csv(path) for path in LETTERS]
    a, b = (sk.confusion_matrix(table.actual, table.predicted).T for table in tables)
    charts = app.charts()
    assert charts["letters_forest"][0]["z"] == a.tolist()
    assert charts["letters_two_stage"][0]["z"] == b.tolist()
    assert (
        charts['Difference: "letters_two_stage" − "letters_forest"'][0]["customdata"]
        == (b - a).tolist()
    )
    best = sk.f1_score(tables[1].actual, tables[1].predicted, average="weighted")
    expect(app.main.locator("tbody tr").first).to_contain_text(f"letters_two_stage{best:.3f}")

    for chart in app.page.locator(".chart").all()[:2]:
        for axis, extent in (("x", "width"), ("y", "height")):
            ticks = chart.locator(f".{axis}tick text")
            assert ticks.all_text_contents() == list(string.ascii_uppercase)
            boxes = [tick.bounding_box() for tick in ticks.all()]
            assert all(0 < box["y"] < 768 - box["height"] for box in boxes)
            assert all(b[axis] - a[axis] > 0.8 * a[extent] for a, b in pairwise(boxes))


def test_choosing_a_class_folds_the_matrix_and_opens_the_explorer(visit):
    table = pd.read_csv(SAMPLES / "digits.csv")
    app = visit("?example=digits")
    expect(app.page.locator(".legendtext")).to_have_count(10)
    assert len(app.charts()["Each class against the rest"]) == 2 + 10
    app.choose("One class against the rest", "3")
    app.expect_counts(count_by_hand(table.actual == 3, table.prob_3, 0.5))
    highest = table.filter(like="prob").to_numpy().argmax(axis=1)
    folded = count_by_hand(table.actual == 3, highest == 3, 1)
    for key, count in folded.items():
        expect(app.page.locator(".chart").nth(1)).to_contain_text(f"{key.upper()}{count}")


@pytest.mark.parametrize(("classes", "named"), [(100, 100), (1000, 40)])
def test_very_many_classes_open(visit, classes, named):
    actual = np.arange(classes).repeat(4)
    table = pd.DataFrame({"actual": actual, "predicted": np.roll(actual, 1)})
    app = visit(EMPTY)
    app.upload(("many.csv", table.to_csv(index=False)))
    expect(app.page.locator(".headline")).to_contain_text("Weighted F1 0.750")
    expect(app.page.locator(".chart .ytick")).to_have_count(named)
