"""One θ on every page, and choices that are neither lost nor carried over unannounced."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.dashboard import EMPTY
from tests.browser.server import serving
from tests.by_hand import count_by_hand
from tests.command import CASES, COUNTS, rows

HEADER = "label,score_a,score_b\n"
PETS = HEADER + rows("{y},{s},0.{i}5", ("dog", "cat"))
ACTUAL, SCORES = zip(*CASES, strict=True)


def type_on_compare(app, model, text):
    box = app.page.get_by_role("textbox", name=re.compile(f"θ of.*{model}"))
    box.fill(text)
    box.press("Enter")
    app.settle()
    return box


def test_theta_goes_round_the_three_pages(visit):
    app = visit(EMPTY)
    app.upload(("pets.csv", PETS))
    app.answer()
    app.expect_counts(COUNTS)
    app.type_threshold("0.2871")
    app.go("Decide")
    expect(app.entry).to_have_value("0.2871")
    for _ in app.drag(app.slider, [0.8]):
        dragged = app.entry.input_value()
    app.go("Compare")
    expect(app.page.get_by_role("textbox").first).to_have_value(dragged)
    type_on_compare(app, "score_a", "0,123")
    app.go("Evaluate")
    expect(app.entry).to_have_value("0.123")
    app.go("Decide")
    app.choose("Choose θ by", "At most this FPR")
    app.go("Evaluate")
    expect(app.entry).to_have_value("0.8")
    assert app.counts == count_by_hand(ACTUAL, SCORES, 0.88)


def test_after_a_restart_the_file_is_asked_for_again(visit):
    with serving() as first:
        app = visit(first.url + EMPTY)
        app.upload(("pets.csv", PETS))
        app.answer()
        app.expect_counts(COUNTS)
        app.settle()
    app.page.locator("[data-test-connection-state=PINGING_SERVER]").wait_for()
    app.type_threshold("0.3")
    with serving(port=first.port) as second:
        # The longer the server took to start, the longer Streamlit waits to try again.
        expect(app.main).to_contain_text("Add the file again", timeout=60_000)
        expect(app.slider).to_have_count(0)
        app.upload(("pets.csv", PETS))
        app.answer()
        app.expect_counts(COUNTS)
        expect(app.main).not_to_contain_text("Add the file again")
        assert "Traceback" not in second.log.read_text("utf-8")


def test_going_back_after_a_reload_opens_the_view_that_was_left(visit):
    app = visit("?example=dozen&theta=0.62")
    app.go("Compare")
    app.page.reload()
    app.settle()
    app.page.go_back()
    expect(app.main).to_contain_text("A dozen cases")
    expect(app.entry).to_have_value("0.62")


def test_an_embedded_page_stays_embedded(visit):
    app = visit("?example=dozen&embed=true")
    app.type_threshold("0.62")
    expect(app.page).to_have_url(re.compile("theta=0.62.*embed=true"))


@pytest.mark.parametrize("page", ["decide", "simulator"])
def test_a_file_can_be_dropped_anywhere(visit, page):
    app = visit(page)
    app.drop("pets.csv", PETS.replace("cat", "yes").replace("dog", "no"))
    expect(app.main.get_by_test_id("data-line")).to_contain_text('"pets.csv" (7 rows)')
