"""From the page into a document: Copy, the workbook, a figure and the report."""

import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from sklearn.metrics import recall_score

from tests.browser.dashboard import SAMPLES
from tests.browser.test_decide_and_export import report
from tests.by_hand import count_by_hand

PATIENTS = pd.read_csv(SAMPLES / "readmission.csv")
READ = "async type => (await (await navigator.clipboard.read())[0].getType(type)).text()"
# A page on disk cannot read the clipboard, but it can see what is put there.
WATCH = "addEventListener('copy', e => window.copied = e.clipboardData.getData('text/plain'))"


def copy_buttons(app):
    return app.page.locator(".of-table button:visible").all()


def texts(table):
    rows = BeautifulSoup(table, "html.parser").select("tr")
    return [[" ".join(cell.text.split()) for cell in row.select("th, td")] for row in rows]


def test_every_table_is_copied_as_it_is_shown(visit):
    app = visit("?example=readmission")
    for page in ("Compare", "Decide", "Groups", "Calibration"):
        app.go(page)
        shown = app.main.locator(".sheet table:visible").evaluate_all(
            "all => all.map(t => t.outerHTML)"
        )
        copied = []
        for button in copy_buttons(app):
            button.click()
            copied.append(texts(app.page.evaluate(READ, "text/html")))
        assert shown
        assert [table for table in map(texts, shown) if table not in copied] == []


def test_a_name_that_is_copied_from_a_report_is_no_formula(visit, command):
    names = ["=1+1", "b", "c"]
    text = "actual,predicted\n" + "".join(f"{a},{p}\n" for a in names for p in names)
    app = visit(report(command, command.file(text)))
    app.page.evaluate(WATCH)
    copy_buttons(app)[0].click()
    cells = app.page.evaluate("copied").replace("\n", "\t").split("\t")
    assert ("'=1+1" in cells, "=1+1" in cells) == (True, False)


def test_the_report_and_the_workbook_have_the_latest_theta_and_the_users_words(visit):
    app = visit("groups?example=readmission")
    app.type_threshold("0.3")
    app.settle()
    app.open_export()
    menu = app.page.get_by_test_id("stPopoverBody")
    menu.get_by_role("textbox", name="Title").fill("Readmission <b>2026")
    menu.get_by_role("textbox", name="Conclusion").fill("Keep *it*.\n<img src=x>")
    page = BeautifulSoup(app.export("Report"), "html.parser")
    assert page.h1.text == "Readmission <b>2026"
    assert page.select_one(".conclusion").text == "Keep *it*.\n<img src=x>"
    assert "Central" in page.main.text

    book = openpyxl.load_workbook(io.BytesIO(app.export("Workbook")))
    assert book.active["A1"].value == "Readmission <b>2026"
    central = PATIENTS[PATIENTS.site == "Central"]
    (row,) = [row for sheet in book for row in sheet.values if row[0] == "Central"]
    assert pytest.approx(recall_score(central.y_true, central.prob_balanced >= 0.3)) in row


def test_figures_come_alone_or_together_at_the_chosen_width(visit):
    app = visit()
    app.open_export()
    app.choose("Width", "85 mm")
    names = zipfile.ZipFile(io.BytesIO(app.export("Download"))).namelist()
    assert sorted(names) == ["captions.txt", "matrix.png", "roc.png", "scores.png"]
    png = Image.open(io.BytesIO(app.export_figure("Confusion matrix", "PNG")))
    assert (png.width, round(png.info["dpi"][0])) == (round(85 / 25.4 * 600), 600)
    app.page.get_by_role("button", name="Copy the caption").click()
    assert 'Confusion matrix. File "breast_cancer.csv"' in app.page.evaluate(READ, "text/plain")


def test_the_explorers_matrix_is_copied_at_the_current_theta(visit):
    app = visit("?example=readmission")
    app.type_threshold("0.8")
    app.settle()
    app.open_export()
    app.page.get_by_role("button", name="Confusion matrix").click()
    tp, fp, fn, tn = count_by_hand(PATIENTS.y_true, PATIENTS.prob_balanced, 0.8).values()
    rows = [row[1:3] for row in texts(app.page.evaluate(READ, "text/html"))[1:3]]
    assert rows == [[f"{tp:,}", f"{fp:,}"], [f"{fn:,}", f"{tn:,}"]]
