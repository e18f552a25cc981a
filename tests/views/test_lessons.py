"""What a lesson keeps in its address, and what it keeps out of it."""

import pytest
from sklearn.metrics import roc_auc_score

from roclab.lessons.images import draw_scene
from tests.by_hand import count_by_hand
from tests.views.pages import (
    add,
    address,
    counts,
    explorer_markup,
    markup,
    opened,
    press,
    turn_to,
    type_threshold,
)


def test_each_visitor_starts_on_another_exercise_and_the_address_keeps_it():
    def visited(**query):
        app = opened("exercises", **query)
        return address(app)["exercise"], markup(app).tbody.text

    (number, cases), (other_number, other_cases) = visited(), visited()
    assert (number != other_number, cases != other_cases) == (True, True)
    assert visited(exercise=number) == (number, cases)


def test_a_link_to_dark_objects_counts_down_from_white():
    scene, app = draw_scene("print", 25, 0), opened("image", scene="print", dark="1", theta="140")
    assert counts(app) == count_by_hand(scene.mask, 255 - scene.grey, 140)
    assert counts(opened("image", **address(app))) == counts(app)


def test_the_curve_is_built_from_cases_of_an_upload_which_stay_out_of_the_address():
    rows = {f"0.{score}": int(score % 3 == 0) for score in range(11, 50, 2)}
    app = opened()
    add(app, "mine.csv", "y_score,y_true\n" + "".join(f"{s},{y}\n" for s, y in rows.items()))
    turn_to(app, "step-by-step")
    next(button for button in app.button if "Draw 12 cases from" in button.label).click().run()
    lesson = explorer_markup(app)
    assert '12 cases drawn from "mine.csv"' in lesson.text
    shown = [[*row.stripped_strings][:2] for row in lesson.select(".cases [data-last-stop]")]
    actual, scores = [rows[score] for score, _ in shown], [float(score) for score, _ in shown]
    assert [letter for _, letter in shown] == ["np"[each] for each in actual]
    auc = float(lesson.select_one("[data-testid=auc]")["data-value"])
    assert auc == pytest.approx(roc_auc_score(actual, scores))
    type_threshold(app, scores[0])
    assert address(app) == {"lang": "en"}
    press(app, "Start again")
    assert "Made-up cases: 12" in explorer_markup(app).text
