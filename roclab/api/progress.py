"""How long work says where it is."""

from collections.abc import Callable
from typing import TypeAlias

from roclab.language import Message

# Hears of the step that is under way, and of the share of it that is done, if that is known.
Tell: TypeAlias = Callable[[Message, float | None], object]


def silent(step: Message, share: float | None) -> None:
    """Tell nobody."""
