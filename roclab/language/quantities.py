"""Numbers that a user types, after a flag or in a box: 0.85, 0,85 or 85%."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal


@dataclass(frozen=True)
class Quantity:
    allowed: Callable[[float], bool]
    expected: Message

    def parse(self, typed: str) -> float:
        """Take a comma for the decimal mark. Raises ValueError for what is not allowed."""
        text = typed.strip().replace(",", ".").replace("∞", "inf").replace("−", "-")
        number = float(text[:-1].strip() + "e-2" if text.endswith("%") else text)
        if not self.allowed(number):
            raise ValueError(typed)
        return number

    def read(self, typed: str, place: str) -> float:
        """The same, but what is wrong or in doubt gets a refusal that names the flag or box."""
        given = {"place": Verbatim(place), "value": typed}
        try:
            number = self.parse(typed)
        except ValueError:
            message = Message(
                "{place} takes {expected}, not {value}.", expected=self.expected, **given
            )
            raise Refusal(message) from None
        if re.fullmatch(r"\s*[+-]?[1-9]\d{0,2},\d{3}\s*", typed) and self.allowed(1000 * number):
            message = Message(
                "{place}: the comma in {value} could mark decimals or thousands. Write the number "
                "with a decimal point, or with no mark.",
                **given,
            )
            raise Refusal(message)
        return number


THRESHOLD = Quantity(lambda number: number > -math.inf, Message("a number"))
RATE = Quantity(lambda number: 0 <= number <= 1, Message("a number from 0 to 1"))
SHARE = Quantity(lambda number: 0 < number < 1, Message("a number above 0 and below 1"))
COST = Quantity(lambda number: 0 <= number < 1e100, Message("a number that is zero or more"))
