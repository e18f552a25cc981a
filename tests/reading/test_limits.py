import io
import json
import struct
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import openpyxl
import psutil
import pyarrow as pa
import pyarrow.parquet
import pytest
import xlwt

from roclab.reading import limits, read_table
from tests.command import CASES
from tests.grading.made_up import zipped

WORKSHEET = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"
DOCUMENT = WORKSHEET.replace("worksheet", "officeDocument")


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


def sheets_of(*strays):
    """Give each sheet's cells: the cases, and a value at the (row, column) given."""
    rows = [("y_true", "y_score"), *CASES]
    cells = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}
    return [cells | ({stray: 1} if stray else {}) for stray in strays]


def old_workbook(*strays):
    book, file = xlwt.Workbook(), io.BytesIO()
    for index, cells in enumerate(sheets_of(*strays)):
        sheet = book.add_sheet(f"S{index}")
        for (row, column), value in cells.items():
            sheet.write(row, column, value)
    book.save(file)
    return file.getvalue()


def binary_workbook(*strays):
    """Write the fewest records of [MS-XLSB] that make a workbook."""

    def record(kind, body=b""):
        return bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128]) + (
            bytes([len(body)]) + body
        )

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    def cell(row, column, value):
        kind, body = (6, text(value)) if isinstance(value, str) else (5, struct.pack("<d", value))
        return record(0, struct.pack("<I21x", row)) + record(kind, struct.pack("<Q", column) + body)

    index, links, file = b"", "", io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for at, cells in enumerate(sheets_of(*strays)):
            index += record(156, bytes(8) + text(f"r{at}") + text(f"S{at}"))
            links += f'<Relationship Id="r{at}" Type="{WORKSHEET}" Target="worksheets/{at}.bin"/>'
            values = b"".join(cell(*position, value) for position, value in cells.items())
            body = record(148, bytes(16)) + record(145) + values + record(146) + record(130)
            archive.writestr(f"xl/worksheets/{at}.bin", body)
        archive.writestr("xl/workbook.bin", index + record(144) + record(132))
        archive.writestr("xl/_rels/workbook.bin.rels", f"<Relationships>{links}</Relationships>")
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


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(limits, "workbook_memory", lambda size: 100 * 2**20)


def repeating(text, rows):
    """Write an .xlsx that stores a text once, and shows it beside every case."""
    cells = "".join(
        f'<row><c><v>{y}</v></c><c><v>{s}</v></c><c t="s"><v>0</v></c></row>'
        for y, s in CASES * (rows // len(CASES))
    )
    parts = {
        "xl/workbook.xml": '<workbook><sheets><sheet name="S" r:id="r"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": "<Relationships>"
        f'<Relationship Id="r" Type="{WORKSHEET}" Target="worksheets/1.xml"/></Relationships>',
        "_rels/.rels": f'<Relationships><Relationship Id="r" Type="{DOCUMENT}" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/sharedStrings.xml": f"<sst><si><t>{text}</t></si></sst>",
        "xl/worksheets/1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    return zipped(parts)


REPEATED_TEXT = (
    '<table:table-row table:number-rows-repeated="1000000">'
    f'<table:table-cell office:value-type="string"><text:p>{"a" * 999}</text:p></table:table-cell>'
    "</table:table-row>"
)


@pytest.mark.parametrize(
    "content",
    [
        workbook(stray="BH1048576"),
        workbook(stray="XFD1048576"),
        repeating("a" * 30_000, rows=10_000),
        repeating("a" * 30_000, rows=1000),
        open_document(FAR_CELL),
        open_document(REPEATED_TEXT),
        old_workbook((65535, 255)),
        binary_workbook((1048575, 59)),
    ],
    ids=["far", "farthest", "text to load", "text to keep", "ods", "ods text", "xls", "xlsb"],
)
def test_a_workbook_that_takes_too_much_memory_is_refused(command, little_memory, content):
    assert "100 MB of memory" in command.refusal(content)
    command.check_usual_answer(workbook())


@pytest.mark.parametrize(
    "content",
    [
        workbook(coloured="XFD1048576"),
        workbook(elsewhere="BH1048576"),
        open_document(BLANK_ROWS),
        binary_workbook(None, (1048575, 59)),
    ],
    ids=["coloured", "other sheet", "coloured ods", "xlsb"],
)
def test_only_the_values_of_the_sheet_in_use_count(command, little_memory, content):
    command.check_usual_answer(content)


def test_the_other_sheets_are_offered_for_one_that_is_too_large(command, little_memory):
    content = binary_workbook((1048575, 59), None)
    assert "--sheet S1" in command.refusal(content).replace('"', "")
    command.check_usual_answer(content, "--sheet", "S1")


def test_workbooks_are_read_from_threads_and_after_their_loader_is_killed():
    def cells(stray):
        return read_table("a.xlsx", workbook(stray=stray)).lines.tolist()

    with ThreadPoolExecutor(4) as pool:
        lines = list(pool.map(cells, [f"A{row}" for row in range(9, 17)]))
    assert [each[-1] for each in lines] == list(range(9, 17))
    children = psutil.Process().children()
    loaders = [child for child in children if "sheet_loader" in " ".join(child.cmdline())]
    for loader in loaders:
        loader.kill()
    psutil.wait_procs(loaders)
    assert cells("A9") == lines[0]


@pytest.mark.parametrize("form", ["[{}]", '{{"rows": [{}]}}'])
@pytest.mark.parametrize("row", ["[1,0],", '{"a": 1},'])
def test_too_many_rows_of_json_are_refused_before_they_are_decoded(command, monkeypatch, form, row):
    monkeypatch.setattr(limits, "MOST_ROWS", 5)
    assert "more rows than the limit" in command.refusal(form.format(row * 6 + "damage"))


def test_records_that_share_few_keys_are_refused(command):
    records = [{f"k{at % 1500}": 1} for at in range(4000)]
    assert "1,500 different keys" in command.refusal(json.dumps(records))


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
