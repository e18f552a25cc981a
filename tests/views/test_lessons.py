"""The address of a lesson opens what was on screen."""

from roclab.lessons.images import draw_scene
from tests.by_hand import count_by_hand
from tests.views.pages import address, counts, markup, opened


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
