import math
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.dashboard import EMPTY, SAMPLES
from tests.by_hand import count_by_hand

DOZEN = pd.read_csv(SAMPLES / "dozen.csv")
RANDOM = np.random.default_rng(5)
ACTUAL = RANDOM.integers(0, 2, 5000)
LOGITS = RANDOM.normal(3 * ACTUAL - 1, 2)
UPLOAD = ("logits.csv", pd.DataFrame({"y_true": ACTUAL, "y_score": LOGITS}).to_csv(index=False))
# Playwright's clock would stop in the other tests' tabs too.
STOP_CLOCK = "() => { window.now = performance.now(); performance.now = () => now; }"
MOVE_CLOCK = "ms => { now += ms; return new Promise(requestAnimationFrame); }"


def test_counts_and_point_are_right_at_every_step_of_a_drag_and_after_a_resize(visit):
    app = visit(EMPTY)
    app.upload(UPLOAD)
    app.expect_counts(count_by_hand(ACTUAL, LOGITS, 0))
    for size in ({"width": 1366, "height": 768}, {"width": 1700, "height": 1000}):
        app.page.set_viewport_size(size)
        app.settle()
        seen = []
        for _ in app.drag(app.slider, np.linspace(0, 1, 15)):
            app.check_explorer(ACTUAL, LOGITS)
            seen.append(app.counts["tp"] + app.counts["fp"])
        assert (seen[0], seen[-1], len(set(seen)) > 12) == (5000, 0, True)
    assert "theta" not in app.page.url


def test_the_other_ways_to_move_theta(visit):
    app = visit("?example=dozen")
    cases = DOZEN.y_true, DOZEN.y_score
    for key, threshold in (("ArrowRight", 0.51), ("End", math.inf), ("Home", 0)):
        app.slider.press(key)
        assert app.threshold == threshold
        app.check_explorer(*cases)

    app.type_threshold("0,6000001")
    expect(app.entry).to_have_attribute("data-value", "0.6000001")
    assert app.counts == {"tp": 3, "fp": 1, "fn": 2, "tn": 6}
    app.type_threshold("high")
    expect(app.entry).to_have_value("0.6000001")
    expect(app.main.get_by_role("alert").first).to_have_text("Type a number, such as 0.35.")
    app.type_threshold("1,000")
    expect(app.main.get_by_role("alert").first).to_contain_text("one of these: 1 · 1000")
    expect(app.entry).to_have_value("0.6000001")
    app.settle()

    ticks = app.page.locator(".ticks span")
    scores = app.page.locator(".scores")
    tick, frame = ticks.get_by_text("0.2").bounding_box(), scores.bounding_box()
    for _ in app.drag(scores, [(tick["x"] + tick["width"] / 2 - frame["x"]) / frame["width"]]):
        assert app.threshold == 0.2
        expect(app.page.locator(".dot.called")).to_have_count(10)

    app.page.mouse.move(*app.pixels("roc", 1 / 7, 3 / 5))
    expect(app.page.locator(".hoverlayer")).to_contain_text("θ = 0.7")
    app.page.mouse.click(*app.pixels("roc", 1 / 7, 3 / 5))
    assert app.counts == {"tp": 3, "fp": 1, "fn": 2, "tn": 6}


def test_the_sweep_runs_from_end_to_end_and_traces_the_curve(visit):
    app = visit("?example=dozen")
    app.page.evaluate(STOP_CLOCK)
    app.page.get_by_role("button", name="Sweep").click()
    app.page.evaluate(MOVE_CLOCK, 100)
    assert app.threshold > 0.6
    app.expect_counts({"tp": 0, "fp": 0})
    app.page.evaluate(MOVE_CLOCK, 4000)
    expect(app.page.locator(".swept")).to_be_visible()
    assert 0 < app.counts["tp"] + app.counts["fp"] < 12
    app.page.evaluate(MOVE_CLOCK, 4000)
    app.expect_counts({"fn": 0, "tn": 0})
    expect(app.page.get_by_role("button", name="Sweep")).to_be_visible()


@pytest.mark.parametrize("click_ms", [0, 400], ids=["tap", "slow click"])
def test_a_sweep_starts_straight_after_typing(visit, click_ms):
    app = visit("?example=dozen")
    app.entry.fill("0.977")
    app.page.get_by_role("button", name="Sweep").click(delay=click_ms)
    app.settle()
    expect(app.page.get_by_role("button", name="Stop")).to_be_visible()
    expect(app.entry).to_have_value(re.compile(r"0\.[67]"))


def test_the_arrow_keys_reach_every_outcome_where_scores_crowd(visit):
    scores = [1e-9 * rank for rank in range(1, 7)]
    app = visit(EMPTY)
    app.upload(("a.csv", "y_true,y_score\n1,0.9\n" + "".join(f"0,{s}\n" for s in scores)))
    app.slider.press("Home")
    seen = set()
    for _ in range(8):
        seen.add(app.counts["fp"])
        app.slider.press("ArrowRight")
    assert seen == set(range(7))


def test_the_slider_has_the_scale_of_the_scores(visit):
    app = visit("?example=rare-defects")
    ticks = app.page.locator(".track i").all()
    assert [tick.inner_text() for tick in ticks] == app.page.locator(
        ".ticks span"
    ).all_inner_texts()
    assert "0.01" in [tick.inner_text() for tick in ticks]
    for tick in ticks:
        frame = app.slider.bounding_box()
        app.page.mouse.click(tick.bounding_box()["x"], frame["y"] + frame["height"] / 2)
        assert app.threshold == pytest.approx(float(tick.inner_text()), rel=0.05)


def test_formulas_switches_and_undefined(visit):
    app = visit("?example=dozen")
    expect(app.page.locator("[data-rate=f1]")).to_contain_text(
        re.compile(r"0\.727.*2·4\+2\+1", re.S)
    )
    fp, fn = (app.page.get_by_test_id(f"count-{key}") for key in ("fp", "fn"))
    assert fp.bounding_box()["y"] < fn.bounding_box()["y"]
    tp_before = app.page.get_by_test_id("count-tp").bounding_box()
    app.page.get_by_role("button", name="Actual in rows").click()
    assert app.page.get_by_test_id("count-tn").bounding_box()["y"] == tp_before["y"]
    app.page.get_by_role("button", name="% of total").click()
    expect(fp).to_have_text("16.7%")
    app.type_threshold("inf")
    expect(app.page.get_by_test_id("rate-ppv")).to_have_text("undefined")
    expect(app.page.get_by_text("Nothing is predicted positive (")).to_be_visible()
    app.type_threshold("-inf")
    app.expect_counts({"tp": 5, "fp": 7, "fn": 0, "tn": 0})


def test_a_link_reopens_the_view(visit):
    app = visit("?lang=es")
    app.choose("Datos", "Ejemplo: Doce casos")
    app.type_threshold("0.333")
    expect(app.entry).to_have_attribute("data-value", "0.333")
    app.page.get_by_role("button", name="% del total").click()
    expect(app.page).to_have_url(re.compile("percent=1"))
    again = visit(app.page.url)
    assert (again.threshold, again.counts) == (0.333, {"tp": 5, "fp": 3, "fn": 0, "tn": 4})
    expect(again.page.get_by_test_id("count-fp")).to_have_text("25.0%")
    expect(again.page.get_by_role("heading", name="Matriz de confusión")).to_be_visible()


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "light"), ("es-MX", "dark")])
def test_it_fits_a_projector_in_the_browsers_language_and_stacks_on_a_phone(visit, locale, scheme):
    app = visit("?example=rare-defects", locale=locale, color_scheme=scheme)
    expect(app.main).to_contain_text("Exhaustividad" if "es" in locale else "Recall")
    assert app.fits_without_scrolling()
    app.page.set_viewport_size({"width": 390, "height": 800})
    app.settle()
    assert len({panel.bounding_box()["x"] for panel in app.page.locator(".panel").all()}) == 1
    assert app.main.evaluate("main => main.scrollWidth <= main.clientWidth")
    for part in (app.slider, app.page.get_by_test_id("count-tn"), app.page.locator(".graph")):
        expect(part).to_be_in_viewport(ratio=1)


def test_the_first_screen_says_what_it_is_and_folds_the_rest(visit):
    app = visit("?lang=es")
    expect(app.page.locator(".invitation")).to_be_visible()
    expect(app.page.locator(".matrix")).to_contain_text("(maligno)")
    for text in ("Especificidad", "scikit-learn"):
        expect(app.main.get_by_text(text).first).to_be_hidden()
    app.upload(UPLOAD)
    expect(app.page.locator(".invitation")).to_have_count(0)
