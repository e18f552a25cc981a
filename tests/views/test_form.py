"""The form that asks, and that a choice belongs to the data that it was made about."""

import pandas as pd
import pytest

from roclab.resources import HOME
from roclab.views.controls import export
from tests.command import COUNTS, MANY, rows
from tests.grading.made_up import ACTUAL, IDS, SCORES, table
from tests.views.pages import (
    add,
    add_together,
    answer,
    change,
    counts,
    explorer_markup,
    fill,
    is_asking,
    markup,
    opened,
    press,
    selector,
    turn_to,
    upload,
)

TURNED = {"tp": 1, "fp": 3, "fn": 2, "tn": 1}  # With the scores turned about.
THRICE = {key: 3 * count for key, count in COUNTS.items()}


def pasted(app, text):
    if selector(app, "Data").value != "paste":
        selector(app, "Data").set_value("paste").run()
    assert not app.text_area[0].set_value(text).run().exception


def test_all_questions_stand_in_one_form_with_no_numbers_behind_it():
    app = opened()
    upload(app, "y_true,a,b\n" + rows("{y},{r},{s}", ("dog", "cat")))
    assert [radio.value for radio in app.radio] == [0, 0]
    assert not [part for part in app.get("bidi_component") if "payload" in part.proto.json]
    fill(app, Scores=["b"])
    press(app, "Continue")
    assert (counts(app), [box.label for box in app.sidebar.selectbox]) == (COUNTS, ["Data"])


def test_just_the_missing_choice_is_asked_beside_a_preview():
    app = opened()
    add(app, "labels.csv", "first,second\n" + rows("{y},{p}"))
    (form,) = app.main.get("form")
    assert len(form.radio) == 1
    assert "second" in markup(app).table.text
    answer(app, "` first ` is the actual class")
    assert counts(app) == COUNTS
    assert any("There is no ROC curve" in note.value for note in app.info)


def test_a_chosen_positive_class_stays_for_the_next_file():
    app, pets = opened(), "label,score\n" + rows("{y},{s}", ("dog", "cat"))
    add(app, "first.csv", pets)
    answer(app)
    assert counts(app) == COUNTS
    add(app, "more cats.csv", pets + "cat,0.9\n" * 3)
    assert counts(app) == COUNTS | {"tp": 5}


@pytest.mark.parametrize("name", ["truth.csv", "a.csv"], ids=["evident", "asked"])
def test_the_actual_classes_may_be_in_another_file(name):
    app = opened()
    backwards = "".join(rows("{i},{p}").splitlines(keepends=True)[::-1])
    add_together(app, {name: "id,label\n" + rows("{i},{y}"), "b.csv": f"id,label\n{backwards}"})
    if name == "a.csv":
        box = selector(app, "File of actual classes")
        box.select_index(box.options.index("a.csv"))
        press(app, "Apply")
    assert counts(app) == COUNTS
    press(app, "How the file was read")
    first, *_, last = [row.text for row in markup(app).select("tr") if "label" in row.text]
    assert ("Predicted class" in first, "Actual class" in last) == (True, True)


def test_grading_asks_for_the_positive_class_beside_the_warning():
    app = opened("grade")
    truth = table(id=IDS, label=[["cat", "dog"][each] for each in ACTUAL])
    for box, text in enumerate([truth, table(id=IDS, score=SCORES)]):
        app.file_uploader[box].set_value((f"{box}.csv", text.encode(), "text/csv"))
        assert not app.run().exception
    assert "until the positive class is known" in app.warning[0].value
    assert not selector(app, "Positive class").set_value("dog").run().exception
    assert "0.875" in markup(app).select_one("[data-testid=leaderboard]").text  # The AUC.


def test_the_form_changes_columns_direction_and_rows():
    app = opened()
    upload(app, "site,y_true,y_score,other\n" + rows("a,{y},{s},{r}") + rows("b,{y},{s},{r}") * 2)
    change(app, Keep_only_the_rows_where=["site=a"])
    assert counts(app) == COUNTS
    change(app, Scores=["other"])
    assert counts(app) == TURNED
    change(app, Lower_means_positive=True)
    assert counts(app) == COUNTS
    press(app, "How the file was read")
    press(app, "Start afresh")
    assert counts(app) == THRICE


def test_the_other_splits_are_one_click_away():
    app = opened()
    upload(app, "split,y_true,y_score\n" + rows("test,{y},{s}") + rows("train,{y},{r}"))
    assert counts(app) == COUNTS
    assert any("split&#34; = &#34;test" in part.proto.body for part in app.get("html"))
    app.main.segmented_control[-1].set_value("train").run()
    assert counts(app) == TURNED


def test_a_table_can_be_pasted():
    app = opened()
    pasted(app, "real\tpuntaje\n" + rows("{y}\t{comma}"))
    assert counts(app) == COUNTS


def test_an_answer_about_one_paste_is_not_kept_for_the_next():
    app = opened()
    pasted(app, ",yes,no\nyes,40,10\nno,5,45")
    answer(app, "rows are the actual")
    assert counts(app) == {"tp": 40, "fp": 5, "fn": 10, "tn": 45}
    pasted(app, ",yes,no\nPredicted yes,40,10\nPredicted no,5,45")
    assert counts(app) == {"tp": 40, "fp": 10, "fn": 5, "tn": 45}
    pasted(app, "y_true,y_score\n" + rows("{y},{s}"))
    change(app, Positive_class="0")
    pasted(app, "y_true,y_score\n" + rows("{y},{s}", cases=MANY))
    assert counts(app) == THRICE


def test_a_complete_file_is_not_judged_against_an_earlier_truth():
    app = opened()
    add(app, "a.csv", "id,label\n" + rows("{i},{y}"))
    add(app, "b.csv", "id,label\n" + rows("{i},{p}"))
    box = selector(app, "File of actual classes")
    box.select_index(box.options.index("a.csv"))
    press(app, "Apply")
    assert counts(app) == COUNTS
    add(app, "c.csv", "id,y_true,y_score\n" + rows("{i},{p},{s}"))
    assert counts(app) == {"tp": 3, "fp": 0, "fn": 0, "tn": 4}


def test_leaving_out_missing_cases_is_not_carried_to_the_next_file():
    app, text = opened(), "y_true,y_score\n1,\n" + rows("{y},{s}")
    add(app, "a.csv", text)
    answer(app)
    assert counts(app) == COUNTS
    add(app, "b.csv", text + "0,\n")
    assert is_asking(app)


@pytest.mark.parametrize("page", ["", "calibration"])
def test_a_name_belongs_to_one_files_model(page, monkeypatch):
    documents = []
    monkeypatch.setattr(export, "_downloads", documents.append)
    app = opened()
    for name in "ab":
        add(app, f"{name}.csv", "y_true,y_prob\n" + rows("{y},{s}"))
        app.session_state["wording"] = True
        (box,) = [each for each in app.run().text_input if each.label.startswith("Name for")]
        assert box.value == ""
        box.set_value(name.upper()).run()
    turn_to(app, page)
    app.session_state["export-menu"] = True
    app.run()
    assert [each.name for each in documents[-1].evaluation.results] == (
        ["B", "A"] if page else ["B"]
    )


def test_a_link_that_names_a_model_by_its_column_opens_on_it():
    table = pd.read_csv(HOME / "sample_data" / "readmission.csv")
    app = opened(example="readmission", score="prob_plain", theta="0.2", lower="1")
    assert selector(app, "Model").value == "prob_plain"
    assert counts(app)["tp"] == ((table.y_true == 1) & (table.prob_plain <= 0.2)).sum()


def test_long_class_names_that_begin_alike_are_told_apart():
    app, names = opened(), ("Customer who stayed with the company", "Customer who left the company")
    add(app, "long.csv", "label,score\n" + rows("{y},{s}", names))
    answer(app)
    assert counts(app) == COUNTS
    heads = explorer_markup(app).select(".matrix .head span")
    assert [head.text[:6] for head in heads] == ["(…left", "(…stay"] * 2
