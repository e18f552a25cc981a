"""Saved figures, as Chromium lays them out."""

import json
from functools import cache

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import roclab
from roclab.explorer import PLOTLY
from roclab.explorer.lessons import image, imbalance, simulator, steps
from roclab.export.document import Document
from roclab.export.pictures import to_picture
from roclab.language import Translator
from roclab.presentation.figures.sizes import COLUMN, PAGE, SLIDE
from tests.browser import chromium
from tests.browser.dashboard import SAMPLES

LONG = ("Golden retriever puppy", "Siberian husky", "Australian shepherd", "Bernese mountain dog")
# Lists each text that is under 8 pt, is cut off at the edge, or runs into another.
FAULTS = """async (figure) => {
    const config = {staticPlot: true}; // As when it is saved.
    const root = await Plotly.newPlot('figure', {...JSON.parse(figure), config});
    const frame = root.querySelector('svg').getBoundingClientRect();
    const texts = [...root.querySelectorAll('text')].filter(text => text.textContent.trim());
    const boxes = texts.map(text => text.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
    return texts.flatMap((text, at) => {
        const box = boxes[at], other = boxes.findIndex((b, i) => i > at && meet(box, b));
        const isCut = box.left < frame.left || box.right > frame.right
            || box.top < frame.top || box.bottom > frame.bottom;
        return [
            parseFloat(getComputedStyle(text).fontSize) * 72 / 96 < 8 && 'small',
            isCut && 'cut off',
            other >= 0 && `meets ${texts[other].textContent}`,
        ].filter(Boolean).map(fault => `${text.textContent}: ${fault}`);
    });
}"""


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            pytest.skip("This test needs Chromium: run `make browser`.")
        page = chromium.launch(playwright).new_page()
        page.set_content("<div id=figure></div>")
        page.add_script_tag(path=PLOTLY)
        yield page


DOGS = pd.DataFrame([(a, p) for a in LONG for p in LONG], columns=["actual", "predicted"])
CELLS = SAMPLES / "cells"
RESULTS = {
    "decision": (SAMPLES / "breast_cancer.csv", {"best": "youden", "bootstrap": True}),
    "rare": (SAMPLES / "rare_defects.csv", {"top": 50, "calibration": True, "language": "es"}),
    "groups": (SAMPLES / "readmission.csv", {"by": "site", "calibration": True}),
    "folds": (SAMPLES / "cross_validation.csv", {"by": "fold", "language": "es"}),
    "classes": (SAMPLES / "digits.csv", {"positive": "8"}),
    "letters": (SAMPLES / "letters_forest.csv", {}),
    "long names": (DOGS, {"positive": LONG[0]}),
    "images": (CELLS / "filtered.zip", {"truth_from": CELLS / "masks.zip"}),
}


@cache
def charts_of(name):
    data, choices = RESULTS[name]
    outcome = roclab.evaluate(data, **choices)._outcome
    return Document(outcome.evaluation, outcome.translator).charts


def faults_in(page, charts, sizes):
    found = {
        (key, size.millimetres): page.evaluate(FAULTS, json.dumps(to_picture(chart, size)))
        for key, chart in charts.items()
        for size in sizes
    }
    return {figure: faults for figure, faults in found.items() if faults}


@pytest.mark.parametrize("name", RESULTS)
def test_all_text_is_legible_at_every_width(page, name):
    assert faults_in(page, charts_of(name), (COLUMN, PAGE, SLIDE)) == {}


@pytest.mark.parametrize("module", [simulator, steps, imbalance, image])
def test_a_lessons_text_is_legible(page, module):
    charts = {chart.key: chart for chart in module.lesson(Translator("es")).charts(0.5)}
    assert faults_in(page, charts, (COLUMN, SLIDE)) == {}


@pytest.mark.parametrize("name", ["decision", "groups", "classes"])
def test_no_two_lines_of_a_legend_differ_only_in_colour(name):
    for key, chart in charts_of(name).items():
        lines = [
            (each["line"].get("dash"), each["line"]["width"], each.get("marker", {}).get("symbol"))
            for each in to_picture(chart, COLUMN)["data"]
            if each["showlegend"] and "lines" in each.get("mode", "")
        ]
        assert len(set(lines)) == len(lines), key
