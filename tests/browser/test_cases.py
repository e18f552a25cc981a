"""A cell of the matrix leads to its cases."""

import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.dashboard import EMPTY, SAMPLES
from tests.command import COUNTS, rows


def downloaded(app, count):
    button = app.dialog.get_by_role("button", name=f"Download these rows ({count})")
    return pd.read_csv(io.BytesIO(app.download(button)))


@pytest.mark.parametrize("page", ["", "decide"])
def test_a_cell_of_two_classes_opens_at_the_current_theta(visit, page):
    app = visit(page + EMPTY)
    app.upload(("notes.csv", "note,y_true,y_score\n" + rows("=n{i},{y},{s}")))
    app.expect_counts({"tn": 2 if page else COUNTS["tn"]})
    app.type_threshold("0.2123")
    app.page.locator(".cell.fp").click()
    cases = downloaded(app, 3)
    assert cases[["Line", "note"]].to_numpy().tolist() == [[3, "'=n2"], [5, "'=n4"], [7, "'=n6"]]
    assert "≥ 0.2123 · FP" in cases.Source[0]
    app.dialog.get_by_role("button", name="Close").click()
    expect(app.dialog).to_have_count(0)
    app.settle()
    app.page.locator(".cell.tn").press("Enter")
    expect(app.dialog.locator("tbody tr")).to_have_text(["8=n700.07"])


def test_a_cell_of_many_classes_opens_by_click_and_by_keyboard(visit):
    digits = pd.read_csv(SAMPLES / "digits.csv")
    predicted = digits.filter(like="prob").to_numpy().argmax(axis=1)
    app = visit("?example=digits")
    chart = app.page.locator(".chart").first
    box = chart.locator(".nsewdrag").bounding_box()
    app.page.mouse.click(box["x"] + 0.85 * box["width"], box["y"] + 0.15 * box["height"])
    wanted = digits[(digits.actual == 8) & (predicted == 1)].sort_values("prob_1")
    assert downloaded(app, len(wanted)).id.tolist() == wanted.id.tolist()[::-1]
    app.dialog.get_by_role("button", name="Close").click()
    expect(app.dialog).to_have_count(0)
    app.settle()
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        chart.press(key)
    wanted = digits[(digits.actual == 9) & (predicted == 3)]
    assert set(downloaded(app, len(wanted)).id) == set(wanted.id)


def test_on_compare_a_cell_is_of_its_own_model(visit):
    table = pd.read_csv(SAMPLES / "crossing_curves.csv")
    app = visit("compare?example=crossing&theta2=0.7")
    for key in ("ArrowRight", "Enter"):
        app.page.get_by_role("application", name="score_b").press(key)
    wanted = table[(table.y_true == 0) & (table.score_b >= 0.7)]
    assert sorted(downloaded(app, len(wanted)).score_b) == sorted(wanted.score_b)


def test_esc_closes_the_cases_after_a_download(visit):
    app = visit("?cell=fp")
    app.download(app.dialog.get_by_role("button", name="Download these rows"))
    app.page.keyboard.press("Escape")
    expect(app.dialog).to_have_count(0)
