"""The pages without a browser: every sample opens, and no work is done twice."""

import pytest
from bs4 import BeautifulSoup
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from roclab.examples import TO_COMPARE, TO_EVALUATE
from roclab.home import HOME
from roclab.views.state import source
from tests.command import CASES, rows

SHUFFLED = CASES[3:] + CASES[:3]

LESSONS = ["simulator", "step-by-step", "imbalance", "image", "exercises"]


def opened(page="", **query):
    app = AppTest.from_file(str(HOME / "app.py"), default_timeout=60)
    app.query_params.update(query)
    app._page_hash = calc_hash(page) if page else ""  # switch_page knows only script files.
    app.run()
    assert not app.exception
    return app


def upload(app, *texts, held_out=False):
    files = [(f"file{at}.csv", text.encode(), "text/csv") for at, text in enumerate(texts)]
    app.file_uploader[held_out].set_value(files[0] if held_out else files).run()


def table_rows(app, title):
    (html,) = [part.proto.body for part in app.get("html") if title in part.proto.body]
    lines = BeautifulSoup(html, "html.parser").select("tbody tr")
    return [[cell.text for cell in line.find_all(["th", "td"])] for line in lines]


def selector(app, label):
    return next(box for box in app.selectbox if box.label == label)


@pytest.mark.parametrize(
    ("page", "example"),
    [
        *((page, example) for page in ("", "decide") for example in TO_EVALUATE),
        *(("compare", example) for example in TO_COMPARE),
    ],
)
def test_every_example_opens_on_every_page(page, example):
    app = opened(page, example=example, lang="es")
    assert not (app.error or app.warning)
    assert selector(app, "Datos").value == example


@pytest.mark.parametrize("page", ["", "compare", "decide", *LESSONS])
@pytest.mark.parametrize("junk", ["nan", "-inf", "1e999", "<b>", ""])
def test_a_damaged_link_opens(page, junk):
    names = "example theta theta1 positive values rule cost_fp size seed noise cases exercise share"
    app = opened(page, **dict.fromkeys(names.split(), junk))
    drawn = [part for part in app.get("bidi_component") if part.proto.component_name == "roclab"]
    assert drawn or (page == "exercises" and app.text_input)


def test_changing_a_control_does_not_read_or_sort_the_file_again(monkeypatch):
    app = opened("decide")
    upload(app, "y_true,y_score\n" + rows("{y},{s}"))
    assert selector(app, "Actual class").value == "y_true"

    def again(*args, **options):
        pytest.fail("The work was done again.")

    monkeypatch.setattr(source, "read_table", again)
    monkeypatch.setattr(source, "read_predictions", again)
    monkeypatch.setattr("metrics._sorted_scores.SortedScores.of", again)
    selector(app, "Choose θ by").set_value("f1").run()
    app.toggle[0].set_value(True).run()
    selector(app, "Positive class").set_value("0").run()
    assert not app.exception
    assert any("under 0.5" in note.value for note in app.warning)


def test_a_held_out_file_is_read_as_the_first_was():
    app, header = opened("decide"), "y_true,a,b\n"
    upload(app, text := header + rows("{y},{p},{sure}") * 2)
    selector(app, "Score").set_value("b").run()
    selector(app, "Predicted class").set_value("a").run()
    upload(app, text, held_out=True)
    tpr, fpr, *_ = table_rows(app, "Wilson")
    assert (tpr[1], tpr[4], fpr[1], fpr[4]) == ("1.000", "1.000", "0.500", "0.500")
    upload(app, header + rows("{y},{p},{s}"), held_out=True)
    assert "looks like the confidence" in app.error[0].value


def test_models_that_score_one_class_of_many_can_be_compared():
    app = opened("compare")
    upload(app, "y_true,score_a,score_b\ncat,.9,.8\ndog,.1,.3\nowl,.2,.6\ncat,.7,.4\n")
    assert "Say which class" in app.warning[0].value
    selector(app, "One class against the rest").set_value("cat").run()
    assert not app.warning
    assert [row[8] for row in table_rows(app, "Models by weighted F1")] == ["1.000", "0.750"]


def test_files_of_different_classes_are_compared_without_the_paired_tests():
    app, header = opened("compare"), "label,score\n"
    upload(app, header + rows("{y},{s}", ("dog", "cat")), header + rows("{y},{s}", cases=SHUFFLED))
    assert [row[8] for row in table_rows(app, "Models by weighted F1")] == ["0.792", "0.792"]
    assert any("cannot be paired" in note.value for note in app.info)
    assert ["the rarer one" in warning.value for warning in app.warning] == [True, False]
    assert "same classes" in app.warning[1].value


@pytest.mark.parametrize(
    ("typed", "kept", "said"),
    [("2,5", "2.5", ""), ("1,000", "1", "decimals or thousands"), ("-3", "1", "zero or more")],
)
def test_a_typed_cost_is_taken_or_refused_aloud(typed, kept, said):
    app = opened("decide", rule="cost")
    app.text_input[1].set_value(typed).run()
    assert app.text_input[1].value == kept
    assert [said in warning.value for warning in app.warning] == [True] * bool(said)
