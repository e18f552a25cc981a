"""`roclab.evaluate` under a notebook's cells."""

import json

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from roclab.resources import HOME
from tests.browser.dashboard import SAMPLES, Dashboard
from tests.by_hand import count_by_hand

CANCER = pd.read_csv(SAMPLES / "breast_cancer.csv")
CASES = CANCER.diagnosis == "malignant", CANCER.prob_malignant
CELLS = [
    "import pandas as pd, roclab\n"
    "frame = pd.read_csv('sample_data/breast_cancer.csv')\n"
    "roclab.evaluate(frame)",
    "y = frame.diagnosis == 'malignant'\n"
    "roclab.evaluate(y_true=y[:100], y_score=frame.prob_malignant[:100])",
    """names = ['"><img src=x onerror=x()>', '</iframe></pre>&quot;']\n"""
    "roclab.evaluate(y_true=names, y_pred=names, positive=names[1])",
]
FITS = """() => document.documentElement.scrollWidth <= innerWidth
    && Math.abs(document.body.getBoundingClientRect().height - innerHeight) < 2"""


@pytest.fixture(scope="module")
def notebook():
    made = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in CELLS])
    return NotebookClient(made, timeout=120).execute(cwd=str(HOME))


@pytest.fixture
def exported(kept_tab_for, notebook, page_on_disk):
    """Opens the notebook as HTML with the network blocked, and gives the page and its frames."""
    page, faults = kept_tab_for(offline=True).context.new_page(), []

    def open_page(width=1000, theme="light"):
        # nbconvert's own page would fetch these, which its outputs do not need.
        exporter = HTMLExporter(theme=theme, require_js_url="", mathjax_url="")
        page_on_disk.write_text(exporter.from_notebook_node(notebook)[0], "utf-8")
        page.set_viewport_size({"width": width, "height": 1600})
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda asked: asked.url.startswith("http") and faults.append(asked.url))
        page.goto(page_on_disk.as_uri())
        frames = [each.element_handle().content_frame() for each in page.locator("iframe").all()]
        for frame in frames[:2]:
            frame.locator("[data-figure=roc] .main-svg").first.wait_for()
        return page, frames

    yield open_page
    page.close()
    assert faults == []


def test_an_exported_notebook_is_live_and_its_cells_do_not_disturb_each_other(exported, notebook):
    page, frames = exported()
    first, second, third = map(Dashboard, frames)
    before = count_by_hand(*(each[:100] for each in CASES), 0.5)
    seen = set()
    for _ in Dashboard(page).drag(first.slider, np.linspace(0, 1, 8)):
        assert first.counts == count_by_hand(*CASES, first.threshold)
        seen.add(first.threshold)
    assert (len(seen), second.counts) == (8, before)
    second.type_threshold("0.25")
    assert second.counts == count_by_hand(*(each[:100] for each in CASES), 0.25)
    assert third.counts == {"tp": 1, "fp": 0, "fn": 0, "tn": 1}
    assert [frame.locator("img").count() for frame in page.frames] == [0] * 4
    assert page.evaluate("typeof Plotly") == "undefined"
    expect(page.get_by_text("predicted p′").first).to_be_hidden()
    assert max(len(json.dumps(cell.outputs)) for cell in notebook.cells) < 3_000_000


@pytest.mark.parametrize(("width", "theme", "paper"), [(700, "light", 255), (1100, "dark", 17)])
def test_a_frame_takes_the_notebooks_theme_and_fits_what_it_shows(exported, width, theme, paper):
    _page, frames = exported(width, theme)
    root = frames[0].locator("html")
    expect(root).to_have_css("color-scheme", theme)
    expect(root).to_have_css("background-color", f"rgb({paper}, {paper}, {paper})")
    for frame in frames:
        frame.wait_for_function(FITS)
    closed = frames[0].evaluate("innerHeight")
    frames[0].get_by_text("Tables, notes and methods").click()
    frames[0].wait_for_function(f"() => innerHeight > {closed} && ({FITS})()")
