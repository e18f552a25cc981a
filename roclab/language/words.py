"""The words of a name, however it is joined or accented."""

import re
import unicodedata


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def words(name: str) -> list[str]:
    """Split a name however it is joined.

    >>> words("rawPrediction"), words("Puntuación_2")
    (['raw', 'prediction'], ['puntuacion', '2'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_accents(name))
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"y[\W_]hat", "yhat", spaced.casefold()))
