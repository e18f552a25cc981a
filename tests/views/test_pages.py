"""The pages without a browser: every sample opens, and no work is done twice."""

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from roclab.examples import TO_COMPARE, TO_EVALUATE
from roclab.home import HOME
from roclab.views import source
from tests.command import rows

LESSONS = ["simulator", "step-by-step", "imbalance", "image", "exercises"]


def opened(page="", **query):
    app = AppTest.from_file(str(HOME / "app.py"), default_timeout=60)
    app.query_params.update(query)
    app._page_hash = calc_hash(page) if page else ""  # switch_page knows only script files.
    app.run()
    assert not app.exception
    return app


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
    assert opened(page, **dict.fromkeys(names.split(), junk)).get("bidi_component")


def test_changing_a_control_does_not_read_or_sort_the_file_again(monkeypatch):
    app = opened("decide")
    text = "y_true,y_score\n" + rows("{y},{s}")
    app.file_uploader[0].set_value([("file.csv", text.encode(), "text/csv")]).run()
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
    assert any("under 0.5" in note.value for note in app.info)
