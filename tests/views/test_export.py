"""The Export menu holds what was looked at on every page, counted as things are now."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import recall_score

from roclab.resources import HOME
from roclab.views.controls import export
from tests.api.test_folds import SAMPLE, auc_across_folds
from tests.command import rows
from tests.views.pages import (
    address,
    counts,
    explorer_markup,
    opened,
    selector,
    shown_text,
    table_rows,
    turn_to,
    type_threshold,
    upload,
)

METHODS = {"DeLong's paired", "Fisher", "isotonic"}


@pytest.fixture
def exported(monkeypatch):
    documents = []
    monkeypatch.setattr(export, "_downloads", documents.append)

    def open_menu(app):
        app.session_state["export-menu"] = True
        assert not app.run().exception
        return documents[-1]

    return open_menu


def methods_in(document):
    return {words for words in METHODS if words in document.methods()}


def test_each_page_that_was_seen_adds_its_part(exported):
    app, seen = opened(example="readmission"), set()
    assert methods_in(exported(app)) == seen
    for page, words in zip(
        ("groups", "compare", "calibration"), ("Fisher", "DeLong's paired", "isotonic"), strict=True
    ):
        turn_to(app, page)
        turn_to(app, "")
        seen.add(words)
        assert methods_in(exported(app)) == seen
    next(toggle for toggle in app.toggle if toggle.label == "Only this page").set_value(True)
    assert methods_in(exported(app)) == set()


def test_the_report_and_the_workbook_hold_what_was_seen_at_the_latest_theta(exported):
    app = opened("groups", example="readmission")
    for page in ("compare", "calibration", ""):
        turn_to(app, page)
    type_threshold(app, 0.3)
    document = exported(app)
    assert "a comparison of 2 models" in shown_text(app)
    text = BeautifulSoup(document.report(), "html.parser").main.text
    assert [words in text for words in ("McNemar", "Brier score", "Central")] == [True] * 3
    book = openpyxl.load_workbook(io.BytesIO(document.workbook()))
    (row,) = [row for sheet in book for row in sheet.values if row[0] == "Central"]
    central = pd.read_csv(HOME / "sample_data/readmission.csv").query("site == 'Central'")
    assert pytest.approx(recall_score(central.y_true, central.prob_balanced >= 0.3)) in row


def test_what_was_seen_of_other_data_is_left_out(exported):
    app = opened("calibration", example="readmission")
    turn_to(app, "")
    upload(app, "y_true,y_score\n" + rows("{y},{s}"))
    document = exported(app)
    assert [file.file for file in document.evaluation.files] == ["file0.csv"]
    assert methods_in(document) == set()


def test_the_folds_of_one_long_table_are_shown_and_exported_for_every_model(exported):
    app = opened()
    upload(app, SAMPLE.read_text("utf-8"))
    assert sum(counts(app).values()) == 300  # The test rows of one model.
    turn_to(app, "compare")
    assert 'Of 3 models: "boosting" leads' in shown_text(app)
    turn_to(app, "groups")
    shown = {row[0]: row for row in table_rows(app, "Each model across the folds")}
    assert [auc in shown[model] for model, auc in auc_across_folds().items()] == [True] * 3
    saved = exported(app).everything({})["tables/folds.csv"]
    folds = pd.read_csv(io.BytesIO(saved), index_col=0)[["AUC", "AUC, SD"]].itertuples()
    assert {model: f"{mean:.3f} ± {sd:.3f}" for model, mean, sd in folds} == auc_across_folds()


def test_the_methods_call_a_model_by_its_new_name(exported):
    app = opened("calibration", example="readmission")
    app.session_state["wording"] = True
    (box,) = [each for each in app.run().text_input if "prob_plain" in each.label]
    box.set_value("Model <b>2").run()
    document = exported(app)
    assert "reliability" in document.charts
    methods = document.everything({})["methods.txt"]
    assert [b"isotonic" in methods, b"Model <b>2" in methods] == [True, True]


def test_a_held_out_file_goes_along_to_another_page(exported):
    app = opened("decide")
    upload(app, "y_true,y_score\n" + rows("{y},{s}"), names=["first"])
    later = "y_true,y_score\n1,0.9\n0,0.5\n0,0.3\n0,0.3\n0,0.2\n"
    upload(app, later, held_out=True, names=["later"])
    turn_to(app, "")
    table = exported(app).everything({})["tables/rates.csv"].decode()
    assert ["first.csv" in table, "later.csv" in table, "≥ 0.4" in table] == [True] * 3


def test_of_many_groups_the_worst_are_shown_and_all_are_exported(exported):
    random = np.random.default_rng(1)
    table = pd.DataFrame({"y_true": random.integers(0, 2, 3000)})
    table["y_score"] = (0.3 * table.y_true + 0.7 * random.random(3000)).round(3)
    table["ward"] = [f"w{index % 30}" for index in range(3000)]
    app = opened("groups")
    upload(app, table.to_csv(index=False))
    selector(app, "Split by").set_value("ward").run()
    type_threshold(app, 0.75)
    recalls = table[table.y_true == 1].groupby("ward").y_score.agg(lambda s: (s >= 0.75).mean())
    listed = explorer_markup(app).select("[data-group]")
    assert recalls[[row["data-name"] for row in listed]].tolist() == sorted(recalls)[:20]
    assert "ward" not in str(address(app))
    saved = exported(app).everything({})["tables/groups.csv"]
    assert np.allclose(pd.read_csv(io.BytesIO(saved), index_col=0).TPR[recalls.index], recalls)
