import io
import json
import zipfile

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

from roclab.reading import limits
from tests.command import CASES


def test_a_large_file_is_refused_unread(command):
    path = command.folder / "large.csv"
    with path.open("wb") as file:
        file.truncate(501 * 2**20)
    run = command.run("evaluate", str(path))
    assert (run.exit_code, "500 MB" in run.stderr) == (2, True)


def test_too_many_rows(command):
    assert "20 million" in command.refusal(b"y_true,y_pred\n" + b"1,0\n" * 20_001_000)


def test_too_many_columns(command):
    assert "2,000" in command.refusal((",".join(["1"] * 2001) + "\n") * 3)


def classes(count):
    return "actual,predicted\n" + "".join(f"c{at},c{at}\n" for at in range(count))


def test_a_thousand_classes_are_the_most(command):
    assert command.model(classes(1000))["accuracy"] == 1
    assert "1,000" in command.refusal(classes(1001))
    assert "1,000" in command.refusal(classes(5000))


def test_a_workbook_is_measured_unpacked(command, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 2**20)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2**21)
    assert "limit of 1 MB" in command.refusal(file.getvalue())


def workbook(stray=None, coloured=None, elsewhere=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("y_true", "y_score"), *CASES]:
        book.active.append(row)
    if stray:
        book.active[stray] = 1
    if coloured:
        book.active[coloured].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
    if elsewhere:
        other = book.create_sheet("Other")
        other["A1"] = other[elsewhere] = 1
    book.save(file)
    return file.getvalue()


def open_document(*sheets):
    """Each sheet has the cases, and then the rows given."""

    def number(value):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    cases = "".join(f"<table:table-row>{number(y)}{number(s)}</table:table-row>" for y, s in CASES)
    tables = "".join(
        f'<table:table table:name="S&amp;{at}">{cases}{more}</table:table>'
        for at, more in enumerate(sheets)
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content>{tables}</office:document-content>"
        )
    return file.getvalue()


ONE = 'office:value-type="float" office:value="1"'
BLANK_ROWS = (
    '<table:table-row table:number-rows-repeated="1048568">'
    '<table:table-cell table:style-name="yellow" table:number-columns-repeated="1024"/>'
    "</table:table-row>"
)
FAR_CELL = (
    f'{BLANK_ROWS}<table:table-row><table:table-cell table:number-columns-repeated="59"/>'
    f"<table:table-cell {ONE}/></table:table-row>"
)


@pytest.mark.parametrize(
    ("content", "cell"),
    [
        (workbook(stray="BH1048576"), "BH1048576"),
        (open_document(FAR_CELL), "BH1048576"),
        (open_document(BLANK_ROWS.replace('table:style-name="yellow"', ONE)), "AMJ1048575"),
    ],
    ids=["xlsx", "ods", "ods of repeats"],
)
def test_a_far_value_is_refused_by_its_address(command, content, cell):
    assert cell in command.refusal(content)


@pytest.mark.parametrize(
    "content",
    [
        workbook(coloured="XFD1048576"),
        workbook(elsewhere="BH1048576"),
        open_document(BLANK_ROWS),
        open_document("", FAR_CELL),
    ],
    ids=["coloured", "other sheet", "coloured ods", "other sheet of an ods"],
)
def test_only_the_values_of_the_sheet_in_use_count(command, content):
    command.check_usual_answer(content)


def test_json_has_the_same_limits(command, monkeypatch):
    assert "2,000" in command.refusal("".join(f'{{"k{at}": 1}}\n' for at in range(2001)))
    monkeypatch.setattr(limits, "MOST_ROWS", 5)
    for text in ['{"a": 1}\n' * 6, json.dumps([{"a": 1}] * 6), json.dumps({"a": [1] * 6})]:
        assert "more rows than the limit" in command.refusal(text)


@pytest.mark.parametrize("column", [np.zeros(200_000), ["x" * 1000] * 2000])
def test_parquet_is_measured_unpacked(command, monkeypatch, column):
    monkeypatch.setattr(limits, "MOST_BYTES", 2**20)
    file = io.BytesIO()
    pyarrow.parquet.write_table(pa.table({"y_true": column}), file)
    assert len(file.getvalue()) < 2**16
    assert "limit of 1 MB" in command.refusal(file.getvalue())
