"""The page of the lesson on imbalanced classes."""

from roclab.explorer.lessons.imbalance import lesson
from roclab.lessons.imbalance import POSITIVES
from roclab.views.controls import widgets
from roclab.views.pages.lessons import frame
from roclab.views.state.settings import settings_of
from roclab.views.state.translation import translator


def show() -> None:
    settings = settings_of("imbalance")
    positives = widgets.chosen(settings, "positives", POSITIVES, POSITIVES[0])
    frame.show(lesson(translator().plain, positives), positives, settings)
    frame.offer_course()
