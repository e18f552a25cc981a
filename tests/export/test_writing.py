"""Files are written whole or not at all."""

import errno
import os
from pathlib import Path

import pytest

from roclab.export.writing import write, write_page
from roclab.language.refusal import Refusal

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs links and modes")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
@pytest.mark.parametrize(
    ("step", "call"), [*(("write_bytes", n) for n in range(3)), *(("replace", n) for n in range(5))]
)
def test_a_set_that_is_stopped_at_any_step_leaves_the_old_one(
    tmp_path, monkeypatch, fault, step, call
):
    write({tmp_path / "sheet": b"old", tmp_path / "key": b"old"})
    real, calls = getattr(Path, step), iter(range(100))

    def failing(path, argument):
        if next(calls) == call:
            raise fault
        return real(path, argument)

    monkeypatch.setattr(Path, step, failing)
    with pytest.raises(Refusal if isinstance(fault, OSError) else KeyboardInterrupt):
        write({tmp_path / name: b"new" for name in ("sheet", "extra", "key")})
    assert contents(tmp_path) == {"sheet": b"old", "key": b"old"}


def test_a_set_replaces_the_old_one_and_leaves_nothing_else(tmp_path):
    for data in (b"old", b"new"):
        write({tmp_path / "sheet": data, tmp_path / "key": data})
    assert contents(tmp_path) == {"sheet": b"new", "key": b"new"}


@on_posix
def test_a_link_and_a_mode_are_kept(tmp_path):
    target, link = tmp_path / "target.html", tmp_path / "link.html"
    target.touch(0o600)
    link.symlink_to(target)
    write_page(link, "new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "old", "is_kept"),
    [
        ("b.csv", "y,s\n1,0.9\n", True),
        ("b.XLSX", "PK", True),
        ("b.txt", "y\ts\n1\t0.9\n0\t0.2\n", True),
        ("b", "actual,predicted\ncat,dog\ncat,cat\ndog,dog\n", True),
        ("b.txt", "some old notes\nto be replaced\n", False),
        ("b.html", "y,s\n1,0.9\n", False),
        ("b.csv", "<!doctype html>\n", False),
        ("b.csv", "", False),
    ],
)
def test_a_page_replaces_any_file_but_a_table(tmp_path, name, old, is_kept):
    path = tmp_path / name
    path.write_text(old)
    if is_kept:
        with pytest.raises(Refusal, match="holds a table"):
            write_page(path, "new")
    else:
        write_page(path, "new")
    assert path.read_text() == (old if is_kept else "new")
