"""How long work reports its progress."""

from collections.abc import Callable
from typing import TypeAlias

from roclab.language import Message

# Is called with the step that is under way, and the share of it that is done, if that is known.
OnStep: TypeAlias = Callable[[Message, float | None], object]


def silent(step: Message, share: float | None) -> None:
    """Show no progress."""
