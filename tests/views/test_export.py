"""The Export menu holds what was looked at on every page, counted as things are now."""

import io

import pandas as pd
import pytest

from roclab.views.controls import export
from tests.api.test_folds import SAMPLE, auc_across_folds
from tests.command import rows
from tests.views.pages import opened, turn_to, upload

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


def test_what_was_seen_of_other_data_is_left_out(exported):
    app = opened("calibration", example="readmission")
    turn_to(app, "")
    upload(app, "y_true,y_score\n" + rows("{y},{s}"))
    document = exported(app)
    assert [file.file for file in document.evaluation.files] == ["file0.csv"]
    assert methods_in(document) == set()


def test_the_folds_of_one_long_table_are_exported_for_every_model(exported):
    app = opened()
    upload(app, SAMPLE.read_text("utf-8"))
    for page in ("compare", "groups"):
        turn_to(app, page)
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
