"""What a column's name suggests, word by word."""

from dataclasses import dataclass

from roclab.language.words import words
from roclab.reading.vocabulary import NAME_WORDS

_KIND_OF_WORD = {word: kind for kind, words in NAME_WORDS.items() for word in words}
_SCORE_KINDS = frozenset({"score", "confidence", "raw"})
_OUTPUT_KINDS = _SCORE_KINDS | {"prediction", "output"}
_TRUTH_KINDS = frozenset({"truth", "class"})


@dataclass(frozen=True)
class Hints:
    """The kinds of word in a name, and its own words, which tell models apart."""

    kinds: frozenset[str]
    own: tuple[str, ...]

    @property
    def says_score(self) -> bool:
        return bool(self.kinds & _SCORE_KINDS)

    @property
    def says_output(self) -> bool:
        return bool(self.kinds & _OUTPUT_KINDS)

    @property
    def says_role(self) -> bool:
        return bool(self.kinds & (_OUTPUT_KINDS | _TRUTH_KINDS))

    @property
    def says_id(self) -> bool:
        return "id" in self.kinds and not self.says_role

    @property
    def says_count(self) -> bool:
        return "count" in self.kinds and not self.says_output and set(self.own) <= {"1"}

    @property
    def says_bookkeeping(self) -> bool:
        if "correct" in self.kinds:
            return self.says_output or "class" not in self.kinds
        return "other" in self.kinds or (
            bool(self.kinds & {"id", "fold", "part"}) and not self.says_role
        )

    @property
    def truth_rank(self) -> int:
        """From 4 for "y_true" and 3 for "label" to 1 for "ticket_class"; else 0."""
        if self.says_output or not self.kinds & _TRUTH_KINDS:
            return 0
        return (2 if self.kinds & {"truth", "correct"} else 1) + (0 if self.own else 2)


def hints(name: str) -> Hints:
    found = words(name)
    return Hints(
        frozenset(_KIND_OF_WORD[word] for word in found if word in _KIND_OF_WORD),
        tuple(word for word in found if word not in _KIND_OF_WORD),
    )
