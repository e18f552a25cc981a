"""Uploading, replacing and choosing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.dashboard import EMPTY
from tests.by_hand import count_by_hand
from tests.command import CASES, COUNTS, rows

PETS = "label,score\n" + rows("{y},{s}", ("dog", "cat"))
CATS = PETS.replace("score", "prob_cat")
SWAPPED = {"tp": 1, "fp": 2, "fn": 3, "tn": 1}


def test_the_positive_class_is_asked_for_and_choices_survive_pages_and_language(visit):
    app = visit()
    app.upload(("pets.csv", PETS))
    expect(app.main.get_by_role("radio", name="cat")).to_be_checked()
    expect(app.slider).to_have_count(0)
    app.answer("dog is the positive class")
    app.expect_counts(SWAPPED)
    app.type_threshold("0.3")
    app.expect_counts(moved := {"tp": 2, "fp": 3})
    for title in ("Simulator", "Decide", "Evaluate"):
        app.go(title)
    assert app.selected() == ["pets.csv"]
    app.page.get_by_text("ES", exact=True).click()
    expect(app.main).to_contain_text('Un caso se clasifica como "dog"')
    app.expect_counts(moved)
    assert app.page.url.endswith("/?lang=es")


@pytest.mark.parametrize("click_ms", [0, 60], ids=["tap", "click"])
def test_a_threshold_typed_just_before_leaving_the_page_is_kept(visit, click_ms):
    app = visit(EMPTY)
    app.upload(("pets.csv", CATS))
    app.expect_counts(COUNTS)
    app.settle()
    app.entry.fill("0.3")
    app.page.get_by_role("link", name="Decide").click(delay=click_ms)
    app.page.wait_for_url("**/decide?*")
    app.go("Evaluate")
    # A new language redraws the explorer at the θ that the server holds.
    app.page.get_by_text("ES", exact=True).click()
    expect(app.main).to_contain_text('Un caso se clasifica como "cat"')
    expect(app.entry).to_have_attribute("data-value", "0.3")


def test_a_bad_file_is_explained_and_replacing_or_removing_leaves_nothing_stale(visit):
    app = visit()
    example = app.counts
    app.upload(("bad.csv", "y_true,y_score\n1,0.9\n0,high\n1,0.4\n"))
    expect(app.main).to_contain_text("Line 3, column y_score: high is not a finite number")
    expect(app.slider).to_have_count(0)
    app.upload(("good.csv", CATS))
    app.expect_counts(COUNTS)
    app.page.get_by_role("button", name="Remove good.csv").click()
    expect(app.main).to_contain_text("is not a finite number")
    app.page.get_by_role("button", name="Remove bad.csv").click()
    app.expect_counts(example)


def test_a_matrix_can_be_typed(visit):
    app = visit("?example=matrix")
    app.expect_counts({"tp": 40, "fp": 10, "fn": 5, "tn": 45})

    def type_first_cell(text):
        app.settle()
        grid = app.main.get_by_test_id("stDataFrame")
        grid.dblclick(position={"x": grid.bounding_box()["width"] / 2, "y": 52})
        editor = app.page.locator("#portal textarea")
        editor.fill(text)
        editor.press("Enter")

    type_first_cell("2.5")
    expect(app.main).to_contain_text("2.5 is not one")
    type_first_cell("1,870")
    app.expect_counts({"tp": 1870})
    app.choose("The rows are", "Actual classes")
    app.expect_counts(turned := {"tp": 1870, "fp": 5, "fn": 10, "tn": 45})
    app.page.get_by_text("ES", exact=True).click()
    expect(app.main).to_contain_text("Matriz de confusión")
    app.expect_counts(turned)


def test_names_from_a_file_stay_text(visit):
    names = ["<img src=/x onerror=x()>", "![a](/x) `b` :red[$c$]", "<b>%{x}</b>"]
    lines = [f"{a},{b},{a}\n" for a in names for b in names[:2]]
    app = visit(EMPTY)
    app.upload(("**x**.csv", "actual,pred_<i>a</i>,pred_[b](/x)\n" + "".join(lines)))
    for page, path in (("Evaluate", ""), ("Decide", "decide"), ("Compare", "compare")):
        app.go(page)
        expect(app.page).to_have_url(re.compile(rf"/{path}\?lang="))  # Written as a run ends.
        expect(app.main).to_contain_text(f"Never predicted: {names[2]}")
        expect(app.main.locator("img, a[href='/x'], .katex, table i, table b")).to_have_count(0)
        if page != "Decide":
            expect(app.page.locator(".ytick").get_by_text(names[2]).first).to_be_visible()


def test_a_warning_stands_above_the_result_with_its_control(visit):
    app = visit(EMPTY)
    app.upload(("marker.csv", "y_true,amyloid\n" + rows("{y},{r}")))
    warning = app.main.get_by_role("alert").filter(has_text="under 0.5")
    assert warning.bounding_box()["y"] < app.slider.bounding_box()["y"]
    app.main.get_by_text("Lower means positive").click()
    expect(app.main).to_contain_text('(positive) when "amyloid" ≤ 0.5')
    expect(warning).to_have_count(0)
    app.settle()
    actual, scores = zip(*((y, round(1 - s, 6)) for y, s in CASES), strict=True)
    for target in (app.slider, app.page.locator(".scores")):
        seen = []
        for _ in app.drag(target, [0.1, 0.5, 0.9]):
            assert app.counts == count_by_hand(actual, [-s for s in scores], -app.threshold)
            seen.append(app.threshold)
        assert seen == sorted(set(seen))
    app.type_threshold("-inf")
    app.expect_counts({"tp": 0, "fp": 0})


def test_a_paste_that_is_not_clear_opens_in_the_matrix_editor(visit):
    app = visit("?example=paste")
    app.page.get_by_label("Your table").fill("actual,cat,dog\ncat,45,5\nowl,10,40")
    app.page.get_by_role("button", name="Read the table").click()
    expect(app.main).to_contain_text("have different labels")
    app.settle()
    app.main.get_by_test_id("stDataFrame").dblclick(position={"x": 20, "y": 122})
    editor = app.page.locator("#portal textarea")
    expect(editor).to_have_value("owl")
    editor.fill("dog")
    editor.press("Enter")
    app.settle()
    app.press("Continue")
    app.answer("dog is the positive class")
    app.expect_counts({"tp": 40, "fp": 5, "fn": 10, "tn": 45})
