"""What one label of a matrix says: a class, its axis, or that it sums others up."""

import re

from roclab.language.words import words
from roclab.reading.matrix.axes import named_axis
from roclab.reading.matrix.ready import Axis
from roclab.reading.vocabulary import SUMMARY_WORDS

_TOTALS = frozenset(
    {"total", "totals", "totales", "totale", "totaal", "subtotal", "sum", "suma", "gesamt", "summe"}
)
# These head a margin or name a class, as its numbers show.
_EITHER = frozenset({
    "all", "n", "support", "soporte", "count", "recuento", "cases", "casos", "mean", "average",
    "avg", "media", "promedio", "median", "mediana", "min", "max", "minimo", "maximo", "error",
    "errors", "errores", "wrong", "incorrect", "missed", "fallos", "correct", "correctos", "hits",
    "aciertos", "err", "percent", "percentage", "porcentaje", "global",
})  # fmt: skip
_AXIS_AND_NAME = (
    re.compile(
        r"(?P<axis>[^\W\d_]+(?: class| clase| label| as)?)(?:[\s_:.=]+|(?=\d))(?P<name>.+)", re.I
    ),
    re.compile(r"(?P<name>.+?)[\s_(]+(?P<axis>\w+)\)?"),
)


def is_a_total(label: str) -> bool:
    return not _TOTALS.isdisjoint(words(label)) or label in ("Σ", "∑")


def is_only_a_total(label: str) -> bool:
    """A bare "Total" is no class, though "Total loss" may be one."""
    return is_a_total(label) and len(label.split()) == 1


def is_a_summary(label: str) -> bool:
    found = {*words(label), label.casefold()}
    return not SUMMARY_WORDS.isdisjoint(found) or is_a_total(label) or label == "%"


def may_be_a_margin(label: str) -> bool:
    return is_a_summary(label) or not _EITHER.isdisjoint(words(label)) or "(%)" in label


def is_no_class(label: str) -> bool:
    """It sums up by a word that hardly names a class, as "Recall" does and "Media" does not."""
    return is_a_summary(" ".join(word for word in label.split() if not {*words(word)} & _EITHER))


def class_name(label: str) -> str:
    """Give what a row's label may be called along the top."""
    return without_axis([label.rstrip(":")])[0][0]


def axis_and_class(label: str) -> tuple[str, str]:
    """Split "True class dog", where the axis is named beside just one of its classes."""
    found = _AXIS_AND_NAME[0].fullmatch(label)
    return (found["axis"], found["name"]) if found and named_axis(found["axis"]) else ("", label)


def without_axis(side: list[str]) -> tuple[list[str], Axis | None]:
    """Take the axis out of labels such as "Predicted: cat", "pred_dog" and "Positivo real"."""
    for pattern in _AXIS_AND_NAME:
        parts = [pattern.fullmatch(label) for label in side]
        axes = {named_axis(part["axis"]) if part else None for part in parts}
        if len(axes) == 1 and None not in axes:
            return [part["name"] for part in parts if part], axes.pop()
    return side, None
