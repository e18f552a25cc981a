"""What a student handed in, once it has been read."""

from dataclasses import dataclass

from roclab.language.refusal import Refusal
from roclab.predictions.cases import Predictions


@dataclass(frozen=True, eq=False)
class Submission:
    """`content` is one model's output for each case, in the truth's order; or why it is not."""

    name: str
    content: Predictions | Refusal
