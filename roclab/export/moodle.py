"""Files that Moodle imports: a bank of cloze questions, and a ZIP of feedback.

The formats are those of its question/format/xml, question/type/multianswer and
mod/assign/feedback/file.
"""

import html
import re
from collections.abc import Mapping

from roclab.language import Message, Translator, Verbatim
from roclab.lessons.exercise import Exercise, solution
from roclab.lessons.quiz import AnswerRange, Blank, blanks
from roclab.presentation.markup import render


def question_bank(exercises: Mapping[int, Exercise], mark: Verbatim, _: Translator) -> str:
    """Write Moodle XML with a category for the set, and a question for each sheet's number."""
    questions = {
        _("Sheet {number}", number=Verbatim(f"{number:03}")): (
            _question(exercise, _),
            solution(exercise, _),
        )
        for number, exercise in exercises.items()
    }
    return render("lessons/moodle.xml", _, set=_("Set {mark}", mark=mark), questions=questions)


def feedback_name(student: str, identifier: str) -> str:
    """Name a page for the bulk upload, which splits the name at underscores and reads the number.

    In a group assignment, Moodle reads the number as the group's id.

    >>> feedback_name("Ana_7/María", "12")
    'Ana 7 María_12_assignsubmission_file_feedback.html'
    """
    name = re.sub(r"[\W_]+", " ", student)[:50].strip()
    return f"{name}_{identifier}_assignsubmission_file_feedback.html"


def _question(exercise: Exercise, _: Translator) -> str:
    boxes = {key: _cloze(blank, _) for key, blank in blanks(exercise).items()}
    return render("lessons/moodle_question.html", _, exercise=exercise, boxes=boxes)


def _cloze(blank: Blank, _: Translator) -> str:
    """Write one box. Moodle takes the first alternative that fits, and * fits any number."""
    alternatives = [
        f"={_numbers(blank.right)}",
        *(f"%0%{_numbers(each)}#{_feedback(each.hint, _)}" for each in blank.wrong if each.hint),
        f"%0%*#{_feedback(blank.other_hint, _)}",
    ]
    return "{1:NUMERICAL:" + "~".join(alternatives) + "}"


def _numbers(answer: AnswerRange) -> str:
    return f"{answer.value:.{answer.decimals}f}:{answer.tolerance:g}"


def _feedback(hint: Message, _: Translator) -> str:
    """Escape a hint. Moodle ends it at ~ or }, decodes its entities, and then shows it as HTML."""
    text = html.escape(html.escape(_(hint), quote=False), quote=False)
    return text.replace("~", "&#126;").replace("}", "&#125;")
