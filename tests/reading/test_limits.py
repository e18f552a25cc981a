import io
import zipfile

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

from roclab.reading import limits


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


def test_a_far_away_cell_does_not_fill_memory(command):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["BAA1000000"] = 1
    book.save(file)
    assert "500 MB" in command.refusal(file.getvalue())


@pytest.mark.parametrize("column", [np.zeros(200_000), ["x" * 1000] * 2000])
def test_parquet_is_measured_unpacked(command, monkeypatch, column):
    monkeypatch.setattr(limits, "MOST_BYTES", 2**20)
    file = io.BytesIO()
    pyarrow.parquet.write_table(pa.table({"y_true": column}), file)
    assert len(file.getvalue()) < 2**16
    assert "limit of 1 MB" in command.refusal(file.getvalue())
