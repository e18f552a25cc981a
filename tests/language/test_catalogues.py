import re

import pytest
from babel.messages.pofile import read_po

from roclab.language import LANGUAGES, Message, Translator, language_of
from tests.language.messages import PACKAGE, source_messages

SOURCE = source_messages()


def placeholders(text):
    return set(re.findall(r"{\w*}", text))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_and_none_is_left_over(language):
    with (PACKAGE / "language" / f"{language}.po").open("rb") as file:
        catalogue = {entry.id: entry for entry in read_po(file) if entry.id}
    done = {text for text, entry in catalogue.items() if entry.string and not entry.fuzzy}
    assert {text: file for text, file in SOURCE.items() if text not in done} == {}
    assert catalogue.keys() - SOURCE.keys() == set()
    assert [t for t, e in catalogue.items() if placeholders(t) != placeholders(e.string)] == []


def test_spanish_uses_the_terms_of_the_course():
    terms = {
        "Recall": "Exhaustividad",
        "False positive rate": "Tasa de falsos positivos",
        "Precision": "Precisión",
        "Accuracy": "Exactitud",
        "F1 score": "Puntaje F1",
        "Confusion matrix": "Matriz de confusión",
        "Actual value": "Valor real",
        "Predicted value": "Valor predicho",
        "Threshold θ": "Umbral θ",
    }
    assert {english: Translator("es")(english) for english in terms} == terms


def test_a_users_text_is_never_a_template_or_translated():
    message = Message("Column {column} is empty.", column="{column} Recall")
    assert Translator("es")(message) == 'La columna "{column} Recall" está vacía.'


@pytest.mark.parametrize(
    ("locale", "language"),
    [
        ("es-419", "es"),
        ("Spanish_Spain", "es"),
        ("Estonian_Estonia", "en"),
        ("xx", "en"),
        (None, "en"),
    ],
)
def test_locales(locale, language):
    assert language_of(locale) == language
