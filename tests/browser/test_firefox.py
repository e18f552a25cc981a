"""The explorer and the report in a second browser."""

import os

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from PIL import ImageColor
from scipy import ndimage

from roclab.presentation.figures.style import ACCENT
from tests.browser import firefox
from tests.browser.dashboard import SAMPLES, SETTLED
from tests.by_hand import OUTCOMES, count_by_hand

CANCER = pd.read_csv(SAMPLES / "breast_cancer.csv")
CASES = CANCER.diagnosis == "malignant", CANCER.prob_malignant
SLIDER, ENTRY = "[data-testid=threshold-slider]", "[data-testid=threshold-value]"


@pytest.fixture(scope="module")
def tab():
    if not firefox.find():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Firefox is missing.")
    with firefox.running() as started:
        yield started


@pytest.fixture(scope="module")
def report(command):
    path = command.folder / "report.html"
    command.run("report", str(SAMPLES / "breast_cancer.csv"), "-o", str(path))
    return path.as_uri()


def value(selector):
    return f"+document.querySelector('{selector}').dataset.value"


def check_explorer(tab):
    threshold = tab.evaluate(value(ENTRY))
    counts = {key: tab.evaluate(value(f"[data-testid=count-{key}]")) for key in OUTCOMES}
    assert counts == count_by_hand(*CASES, threshold)
    tp, fp, fn, tn = counts.values()
    point, plot = tab.box("[data-testid=roc-point]"), tab.box("[data-figure=roc] .nsewdrag")
    # The axes run from −0.03 to 1.03.
    x = (point["x"] + point["width"] / 2 - plot["left"]) / plot["width"] * 1.06 - 0.03
    y = (plot["bottom"] - point["y"] - point["height"] / 2) / plot["height"] * 1.06 - 0.03
    assert (x, y) == pytest.approx((fp / (fp + tn), tp / (tp + fn)), abs=0.006)
    return threshold


@pytest.mark.parametrize("page", ["", "decide", "report"])
def test_dragging_and_typing(tab, server, report, page):
    tab.open(report if page == "report" else server.url + page)
    if page != "report":
        tab.wait_for(f"Boolean(({SETTLED})('wait'))")
    tab.press_at(SLIDER)
    seen = set()
    for share in (0.2, 0.4, 0.8):
        tab.move_to(SLIDER, share)
        seen.add(check_explorer(tab))
    tab.release()
    assert len(seen) == 3
    tab.press_at(ENTRY)
    tab.release()
    tab.type_and_enter("0.7")
    tab.wait_for(f"{value(ENTRY)} === 0.7")
    check_explorer(tab)


def test_on_paper_the_point_is_on_the_curve(tab, report):
    tab.open(report)
    # A colour of its own tells the point from the text, and leaves the curve under it in sight.
    tab.evaluate(
        "document.querySelector('[data-testid=roc-point]').style.cssText += "
        "';background: #0f0; border: 0; width: 4px; height: 4px'"
    )
    with pypdfium2.PdfDocument(tab.print()) as document:
        pixels = document[0].render(scale=3).to_numpy()[..., 2::-1].astype(int)
    curve, point = (
        np.abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 30 for colour in (ACCENT, "#0f0")
    )
    assert point.any()
    assert ndimage.distance_transform_edt(~curve)[point].min() < 3
