"""Puts files on disk, whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal
from roclab.language.remedies import OUTPUT
from roclab.reading import bundles, read_table

# Where /dev/stdout and its like are, which may lead to a log that must keep its lines.
_STREAMS = {Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd")}
_PAGE_ENDINGS = {".html", ".htm"}
_TABLE_ENDINGS = {
    *(".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".zip"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
}


def write_page(path: Path, page: str, sources: Sequence[Path] = ()) -> None:
    """Write HTML. It replaces any file but a table, whose name is a slip of the hand."""
    with _refusing_errors(path):
        _refuse_inputs(path, sources)
        if _is_a_table(path):
            message = Message(
                "{file} holds a table, which would be lost. Choose another name with {flag}.",
                file=path.name,
                flag=OUTPUT,
            )
            raise Refusal(message)
    write({path: page.encode(errors="replace")})


def write(files: Mapping[Path, bytes], sources: Sequence[Path] = ()) -> None:
    """Write all the files, or leave all as they were. None may be one of the `sources`."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            with _refusing_errors(path):
                _refuse_inputs(path, sources)
                if path.exists() and (path.parent in _STREAMS or not path.is_file()):
                    with path.open("ab") as stream:  # A device or a pipe cannot be replaced.
                        stream.write(data)
                    continue
                target = Path(os.path.realpath(path))  # A link stays a link.
                drafts[target] = _beside(target)
                _draft(drafts[target], target, data)
        _put_in_place(drafts)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _draft(draft: Path, target: Path, data: bytes) -> None:
    if not target.parent.exists():
        target.parent.mkdir(parents=True)
    draft.write_bytes(data)
    if target.exists():
        if not os.access(target, os.W_OK):  # Renaming would get round a file's protection.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        shutil.copymode(target, draft)


def _put_in_place(drafts: Mapping[Path, Path]) -> None:
    """A set's old files all step aside first, so that not even a killed process mixes two sets."""
    old = {target: _beside(target) for target in drafts if len(drafts) > 1 and target.exists()}
    moves = [*old.items(), *((draft, target) for target, draft in drafts.items())]
    with ExitStack() as undoing:
        for start, end in moves:
            if len(drafts) > 1:
                undoing.callback(_move_back, start, end)
            with _refusing_errors(start if start in old else end):
                start.replace(end)
        undoing.pop_all()
    for aside in old.values():
        with suppress(OSError):
            aside.unlink()


def _move_back(start: Path, end: Path) -> None:
    with suppress(OSError):  # The move may be the one that failed.
        end.replace(start)


def _beside(target: Path) -> Path:
    return target.parent / f".roclab-{secrets.token_hex(8)}"


def _refuse_inputs(path: Path, sources: Sequence[Path]) -> None:
    if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
        message = Message(
            "{file} is an input. Choose another name with {flag}.", file=path.name, flag=OUTPUT
        )
        raise Refusal(message)


def _is_a_table(path: Path) -> bool:
    ending = path.suffix.lower()
    if ending in _PAGE_ENDINGS or not (path.is_file() and path.stat().st_size):
        return False
    with path.open("rb") as file:
        if file.read(14).lower() == b"<!doctype html":
            return False
    if ending in _TABLE_ENDINGS:
        return True
    try:
        table = read_table(path.name, bundles.read_file(path))
    except Refusal:
        return False
    if table.matrix:
        return True
    # Any lines of words can be read as a table, but only data has numbers or classes that repeat.
    return len(table.lines) > 1 and any(
        column.is_numeric or 2 <= len(column.classes) < len(table.lines) for column in table.columns
    )


@contextmanager
def _refusing_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = Verbatim(getattr(error, "strerror", None) or error)
        name = path.name or str(path)
        message = Message("{file} cannot be written: {reason}.", file=name, reason=reason)
        raise Refusal(message) from None
