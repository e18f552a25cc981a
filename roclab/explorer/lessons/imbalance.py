"""Lesson 3: what stays and what collapses when positives become rare."""

import math

from roclab.explorer.lessons.lesson import Control, Lesson, class_names
from roclab.explorer.payload import Extras
from roclab.language import Translator
from roclab.lessons import imbalance
from roclab.lessons.imbalance import CASES, POSITIVES


def lesson(_: Translator, positives: int = POSITIVES[0]) -> Lesson:
    curve, side = imbalance.population(positives), math.isqrt(CASES)
    shares = {count: f"{100 * count / CASES:g}%" for count in POSITIVES}
    extras = Extras(
        "lessons/imbalance.html",
        {"always_no": curve.at(math.inf).accuracy},
        precision_recall=True,
        picture={"kind": "dots", "width": side, "height": side},
    )
    return Lesson(
        _,
        title=_("Imbalanced classes"),
        idea=_(
            "Keep the classifier and θ, and make the positives rare. TPR and FPR each look at one "
            "class and stay; precision, F1 and accuracy mix the classes and follow their sizes."
        ),
        data=_("Simulated cases: {count}.", count=CASES),
        controls=[Control.of(_("Share of positives"), "positives", shares)],
        settings={"positives": positives},
        questions=imbalance.questions(),
        curve=curve,
        names=class_names(_),
        threshold=imbalance.THRESHOLD,
        extras=lambda _threshold: extras,
    )
