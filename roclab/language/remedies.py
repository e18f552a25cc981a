"""The command's flag for each choice, in a sentence."""

from roclab.language import Message
from roclab.language.refusal import Choice

_REMEDIES: dict[Choice, Message] = {
    "truth": Message("Name the column of actual classes with --truth."),
    "truth_from": Message(
        "Name the column with --truth, or the file that has it with --truth-from."
    ),
    "id": Message("Name the column that tells the cases apart with --id."),
    "score": Message("Name the column with --score, or one of labels with --predicted."),
    "predicted": Message("Name the column of predicted classes with --predicted."),
    "frequency": Message("Name the column with --frequency, or use --frequency none."),
    "positive": Message("Name the positive class with --positive."),
    "lower": Message("If lower values mean positive, name the column with --lower."),
    "own": Message("To count at the file's own threshold, use --threshold own."),
    "rows": Message("Say which with --rows actual or --rows predicted."),
    "sheet": Message("Name the sheet with --sheet."),
}


def with_remedy(message: Message, choice: Choice | None) -> Message:
    if choice is None:
        return message
    return Message("{text} {more}", text=message, more=_REMEDIES[choice])
