"""Puts files on disk."""

from collections.abc import Sequence
from pathlib import Path

from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal


def write(path: Path, data: bytes, sources: Sequence[Path] = ()) -> None:
    if path.exists() and any(path.samefile(source) for source in sources):
        raise Refusal(Message("{file} is an input. Choose another name with -o.", file=path.name))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        reason = Verbatim(error.strerror)
        message = Message("{file} cannot be written: {reason}.", file=path.name, reason=reason)
        raise Refusal(message) from None
