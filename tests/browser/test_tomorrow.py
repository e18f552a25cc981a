"""Work that is set up on three pages is saved, restored in a new visit, and run as a command."""

import json
import os
import re
import subprocess
import sysconfig

import roclab
from tests.browser.dashboard import EMPTY, SAMPLES
from tests.markers import counted, markers
from tests.views import pages

FIRST, LATER = markers(), markers(seed=1)
FILES = [
    (name, f.to_csv(index=False)) for name, f in (("my data.csv", FIRST), ("later.csv", LATER))
]


def type_in(board, label, text):
    box = board.page.get_by_role("textbox", name=re.compile(label))
    box.fill(text)
    box.press("Enter")
    board.settle()


def copied(board, label):
    board.open_export()
    board.page.get_by_role("button", name=label).click()
    return board.page.evaluate("navigator.clipboard.readText()")


def test_saved_work_comes_back_and_its_command_gives_the_same_numbers(visit, tmp_path, monkeypatch):
    board = visit(EMPTY)
    board.upload(FILES[0])
    board.go("Compare")
    type_in(board, "Cost of an FN", "10")
    type_in(board, "θ of.*score_sharp", "0,9")
    board.page.get_by_text("Names and words").click()
    type_in(board, "Name for.*score_wary", "wary's $1")
    board.go("Decide")
    board.choose("Choose θ by", "Lowest cost")
    board.upload(FILES[1], box="held-out")
    on_screen = board.counts
    assert on_screen == counted(FIRST, "score_wary", board.threshold)
    board.go("Groups")
    board.choose("Split by", "site")
    work = board.export("Save the work")
    command, python = copied(board, "Copy as command"), copied(board, "Copy as Python")

    again = pages.opened()
    pages.add_together(again, {"work.json": work, **dict(FILES)})
    assert "is restored, with the same numbers" in pages.shown_text(again)
    assert pages.counts(again) == counted(FIRST, "score_sharp", 0.9)
    pages.turn_to(again, "compare")
    assert "wary's $1" in pages.markup(again).select_one("[data-testid=verdict]").text
    pages.turn_to(again, "decide")
    assert pages.counts(again) == on_screen
    again.session_state["export-menu"] = True
    assert command in pages.markup(again.run()).stripped_strings

    for name, text in FILES:
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    printed = subprocess.run(
        f"{command} --format json", shell=True, capture_output=True, check=True
    )
    for result in (json.loads(printed.stdout), eval(python, {"roclab": roclab}).to_dict()):
        for ours, saved in zip(result["models"], json.loads(work)["models"], strict=True):
            for key in ("name", "counts", "cost", "groups"):
                assert ours[key] == saved[key] or (key == "groups" and saved[key] is None)
            assert ours["held_out"]["counts"] == saved["held_out"]["counts"]


def test_the_command_for_images_names_their_zips(visit):
    board = visit(EMPTY)
    board.upload(SAMPLES / "cells/masks.zip", SAMPLES / "cells/filtered.zip")
    assert copied(board, "Copy as command").startswith(
        "roclab evaluate filtered.zip --truth-from masks.zip"
    )
