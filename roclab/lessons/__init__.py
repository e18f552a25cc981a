"""What the lessons compute. Every number in their text comes from here."""

from dataclasses import dataclass

from roclab.language import Message


@dataclass(frozen=True)
class Question:
    ask: Message
    answer: Message
