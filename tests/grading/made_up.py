"""A small assignment, and the command run on it."""

import csv
import io
import json
import zipfile

ACTUAL = [1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0]
SCORES = [0.9, 0.2, 0.7, 0.6, 0.1, 0.3, 0.4, 0.05, 0.8, 0.55, 0.15, 0.25]
LABELS = [int(score >= 0.5) for score in SCORES]
IDS = list(range(101, 113))


def table(separator=",", **columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


TRUTH, WORK = table(id=IDS, label=ACTUAL), table(id=IDS, label=LABELS)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return archive.getvalue()


def hand_in(command, files):
    for name, content in files.items():
        (command.folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        command.file(content, f"class/{name}")
    return command.folder / "class"


def run(command, *arguments, truth=TRUTH):
    return command.run("grade", command.file(truth, "truth.csv"), *map(str, arguments))


def by_name(command, *arguments, truth=TRUTH):
    result = run(command, *arguments, "--format", "json", truth=truth)
    assert result.exit_code == 0, result.stderr
    return {each["name"]: each for each in json.loads(result.stdout)["submissions"]}


def graded(command, files, *flags, truth=TRUTH):
    return by_name(command, hand_in(command, files), *flags, truth=truth)


def written(command, files, *flags, truth=TRUTH):
    """The rows of grades.csv by name, each with the text of its feedback page."""
    out = command.folder / "out"
    assert run(command, hand_in(command, files), "-o", out, *flags, truth=truth).exit_code == 0
    rows = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    return {r["name"]: r | {"page": (out / r["feedback"]).read_text("utf-8")} for r in rows}
