"""Choices that are neither lost nor carried over unannounced."""

import pandas as pd
import pytest
from sklearn.metrics import f1_score

from roclab.resources import HOME
from tests.command import COUNTS, rows
from tests.views.pages import (
    add,
    add_together,
    answer,
    change,
    counts,
    markup,
    opened,
    press,
    remove,
    selector,
    shown_text,
    table_rows,
    threshold_of,
    turn_to,
    type_threshold,
)

PETS = "label,score_a,score_b\n" + rows("{y},{s},0.{i}5", ("dog", "cat"))
DOGS_AT_03 = {"tp": 2, "fp": 3, "fn": 2, "tn": 0}


def threshold_box(app, model):
    return next(box for box in app.text_input if "θ of" in box.label and model in box.label)


def dogs_at_03(name):
    app = opened()
    add(app, name, PETS)
    answer(app, "` dog ` is the positive class")
    type_threshold(app, 0.3)
    assert counts(app) == DOGS_AT_03
    return app


@pytest.mark.parametrize("is_removed", [True, False], ids=["removed first", "replaced"])
def test_only_a_direct_replacement_carries_choices_over_and_says_so(is_removed):
    app = dogs_at_03("first.csv")
    if is_removed:
        remove(app, "first.csv")
        assert "Example: Breast cancer" in shown_text(app)
    add(app, "second.csv", PETS)
    if not is_removed:
        assert counts(app) == DOGS_AT_03
        assert "your choices were carried over" in shown_text(app)
        press(app, "Start afresh")
    answer(app)
    assert (counts(app), threshold_of(app)) == (COUNTS, 0.5)
    assert "carried over" not in shown_text(app)


def test_compare_and_evaluate_share_the_positive_class_and_theta():
    app = dogs_at_03("pets.csv")
    turn_to(app, "compare")
    (row,) = [row for row in table_rows(app, "Models by") if row[0] == "score_a"]
    assert row[4:7] == ["0.3", "0.500", "1.000"]  # θ, TPR, FPR
    change(app, Positive_class="cat")
    turn_to(app, "")
    assert counts(app) == {"tp": 3, "fp": 2, "fn": 0, "tn": 2}


def test_choices_on_compare_stay_when_a_file_is_added_or_replaced():
    app, text = opened("compare"), "label,score\n" + rows("{y},{s}", ("dog", "cat"))
    add_together(app, {"one.csv": text, "two.csv": text})
    answer(app, "` dog ` is the positive class")
    threshold_box(app, "two").set_value("0.31").run()
    add(app, "three.csv", text)
    assert ("Of 3 models" in shown_text(app), threshold_box(app, "two").value) == (True, "0.31")
    remove(app, "two.csv")
    assert "Of 3 models" not in shown_text(app)
    add(app, "two.csv", text + "cat,0.9\n")
    assert '"two.csv" (8 rows) · positive class "dog"' in shown_text(app)
    assert threshold_box(app, "two").value == "0.31"


def test_a_models_theta_can_be_changed():
    app = opened("compare", example="crossing")
    threshold_box(app, "score_b").set_value("0,2").run()
    table = pd.read_csv(HOME / "sample_data/crossing_curves.csv")
    f1 = f1_score(table.y_true, table.score_b >= 0.2, average="weighted")
    assert ["score_b", f"{f1:.3f}"] in [row[:2] for row in table_rows(app, "Models by")]


def test_compare_opens_on_the_data_that_evaluate_showed():
    app = opened(example="crossing")
    turn_to(app, "compare")
    assert "The ROC curves cross" in shown_text(app)
    turn_to(app, "")
    selector(app, "Data").set_value("paste").run()
    app.text_area[0].set_value("y,score_old,score_new\n" + rows("{y},{s},{y}")).run()
    assert counts(app) == COUNTS
    turn_to(app, "compare")
    assert "score_new" in markup(app).table.text


def test_one_click_takes_the_files_own_threshold():
    app, own = opened(), {"tp": 2, "fp": 1, "fn": 0, "tn": 1}
    add(app, "own.csv", "y_true,y_score,y_pred\n1,0.9,1\n0,0.4,1\n1,0.3,1\n0,0.2,0\n")
    assert (counts(app), threshold_of(app)) == (own, 0.3)
    type_threshold(app, 0.5)
    assert counts(app) == {"tp": 1, "fp": 0, "fn": 1, "tn": 2}
    press(app, "Use the file's own θ")
    assert counts(app) == own
