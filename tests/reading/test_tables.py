"""Dialects, encodings, titles and other things around the table."""

import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from roclab.reading import read_table
from tests.command import AUC, CASES, rows

PLAIN = "y_true,y_score\n" + rows("{y},{s}")
FRAME = pd.DataFrame(CASES, columns=["y_true", "y_score"])

LAYOUTS = {
    "excel in spanish": "Resultados;;\n;;\nN.º;Clase real;Puntuación\n" + rows("{i};{y};{comma}"),
    "declared separator": "\ufeffsep=;\ny_true;y_score\n" + rows("{y};{s}"),
    "titles with commas": "Run 3, final, checked\nModel:,forest\n\n" + PLAIN,
    "setting above": "threshold,0.5\n" + PLAIN,
    "comments": "# made by train.py\n# seed 4\n" + PLAIN,
    "empty rows and columns": ",,,\n,y_true,,y_score\n,,,\n" + rows(",{y},,{s}") + ",,,\n\n",
    "unnamed index": FRAME.to_csv(),
    "default names": pd.DataFrame(CASES).to_csv(),
    "default names, no index": pd.DataFrame(CASES).to_csv(index=False),
    "no header": rows("{y},{s}"),
    "no header, score first": rows("{s}\t{y}"),
    "savetxt": "# y_true y_score\n" + rows("{y}.0e+00 {s:.18e}"),
    "aligned": "  y_true    y_score\n" + rows("   {y}      {s}  "),
    "printed frame": FRAME.to_string(),
    "write.table": '"y_true" "y_score"\n' + rows('"{i}" {y} {s}'),
    "stray spaces": " y_true , y_score, note\n" + rows(' {y} ,\u00a0{s}, "a, b"'),
    "trailing delimiter": "y_true,y_score\n" + rows("{y},{s},"),
    "short rows": "y_true,y_score,note\n" + rows("{y},{s}").replace("88", "88,checked"),
    "joined files": PLAIN.replace("0,0.45", "y_true,y_score\n0,0.45"),
    "line break in a cell": "y_true,y_score,text\n" + rows('{y},{s},"a\nb"'),
    "apostrophes": "name,y_true,y_score\n" + rows("O'Neil {i},{y},{s}"),
    "quoted decimal comma": "y_true,y_score\n" + rows('{y},"{comma}"'),
    "percent": "y_true;y_score\n" + rows("{y};{percent},0 %"),
    "one-element arrays": "y_true,y_score\n" + rows("[{y}],[{s}]"),
    "tensors": "y_true,y_score\n" + rows("tensor({y}),tensor({s})"),
    "all in one column": '"y_true,y_score"\n' + rows('"{y},{s}"'),
    "summary below": PLAIN + "Accuracy,0.71\n",
    "escaped quotes": "text,y_true,y_score\n" + rows(r'"a \"b, c\" d",{y},{s}'),
    "weka's plain text": "inst# actual predicted error prediction\n"
    + rows(" {i} {y} {p}   {sure}", ("1:no", "2:yes")).replace("1:no 2:yes ", "1:no 2:yes +"),
    "pasted from a chat": f"```csv\n{PLAIN}```\n",
    "spark's show": "+------+-------+\n|y_true|y_score|\n+------+-------+\n"
    + rows("|{y}|{s}|")
    + "+------+-------+\nonly showing top 7 rows\n",
    "psql": " y_true | y_score\n--------+--------\n" + rows(" {y} | {s}") + "(7 rows)\n",
    "text of several lines": "text,y_true,y_score\n" + rows('"so long\nsee you\n---\nbye",{y},{s}'),
    "a long cell": "text,y_true,y_score\n" + rows("t,{y},{s}").replace("t", "x y" * 70_000, 1),
    "units": "y_true,y_score\n-,-\n" + rows("{y},{s}"),
    "units under unknown names": "ill,amyloid\n(0/1),pg/mL\n" + rows("{y},{s}"),
    "orange's three rows": "y_true\ty_score\ndiscrete\tcontinuous\n\tmeta\n" + rows("{y}\t{s}"),
    "several summaries": "Real;Puntaje\n" + rows("{y};{comma}") + "Media;0,5\nDesv. típica;0,2\n",
    "totals beside ids": "id,y_true,y_score\n" + rows("c{i},{y},{s}") + "Total general,3,3.47\n",
    "a last case called Max": "id,y_true,y_score\n" + rows("c{i},{y},{s}").replace("c7", "Max"),
    "json lines": FRAME.to_json(orient="records", lines=True),
    **{
        f"json {orient}": FRAME.to_json(orient=orient, indent=2)
        for orient in ("records", "columns", "index", "split", "table", "values")
    },
    "json lists": json.dumps({"model": "svm", "classes": [0, 1], **FRAME.to_dict("list")}),
    "nested json": json.dumps(
        {
            "predictions": [
                {"label": bool(y), "probs": {"true": s, "false": 1 - s}} for y, s in CASES
            ]
        }
    ),
    "json vectors": json.dumps([{"label": y, "probs": [1 - s, s]} for y, s in CASES]),
    "markdown": "| y_true | y_score |\n|---|--:|\n" + rows("| {y} | {s} |"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_answer(command, layout):
    command.check_usual_answer(LAYOUTS[layout])
    assert command.result(LAYOUTS[layout])["rows"] == {"used": 7, "skipped": 0}


@pytest.mark.parametrize("mark", [", ", " ,", " , ", "; ", " | ", "\t "])
@pytest.mark.parametrize("row", ["{y},{s}", "{y},{percent}", "{y},{p}", "{y},{s},{i}"])
def test_spaces_beside_the_mark_are_in_no_cell(row, mark):
    titles = ["first", "second", "third"][: row.count(",") + 1]
    text = (",".join(titles) + "\n" + rows(row)).replace(",", mark)
    assert read_table("a", text.encode()).names == titles


@settings(max_examples=200)
@given(
    delimiter=st.sampled_from(",;\t| "),
    number=st.sampled_from(["{s}", "{comma}", "{percent}%", "{s:.3E}"]),
    classes=st.sampled_from([("0", "1"), ("0.0", "1.0"), ("No", "Sí"), ("FALSE", "TRUE")]),
    header=st.sampled_from([("y_true", "y_score"), ("Etiqueta", "Puntuación")]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "windows-1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from(["", "\n", "Resultados\n", "Práctica 3: árbol de decisión\n\n"]),
    quoted=st.booleans(),
    index=st.booleans(),
)
def test_any_dialect_gives_the_same_answer(
    command, delimiter, number, classes, header, encoding, ending, title, quoted, index
):
    quote = '"' * (quoted or (number == "{comma}" and delimiter == ","))

    def line(first, *cells):
        return delimiter.join(quote + cell + quote for cell in [first] * index + list(cells))

    text = title + line("id", *header) + "\n" + rows(line("{i}", "{y}", number), classes)
    command.check_usual_answer(text.replace("\n", ending).encode(encoding))


@pytest.mark.parametrize(("width", "last"), [(2400, "0,0.2,"), (200, "0,0.2")])
def test_a_long_file_is_read_whole_and_shows_its_progress(width, last):
    note, shares = "x" * width, []
    text = "y_true,y_score,note\n" + f"1,0.9,{note}\n" * 30_000 + last + "\n"
    table = read_table("a", text.encode(), progress=shares.append)
    assert table.columns[1].cells.to_pylist() == ["0.9"] * 30_000 + ["0.2"]
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] <= 1


def test_a_long_file_keeps_the_order_of_its_rows_and_names_the_line_of_a_bad_one(command):
    random = np.random.default_rng(0)
    actual, scores = random.integers(0, 2, 400_000), random.random(400_000)
    lines = ["y_true,y_score", *map("{},{}".format, actual.tolist(), scores.tolist())]
    truth, score = read_table("a", "\n".join(lines).encode()).columns
    assert np.array_equal(np.array(truth.spellings, dtype=int)[truth.codes], actual)
    assert np.array_equal(score.scores, scores)
    lines[350_000] = "1,high"
    run = command.run("evaluate", str(command.file("\n".join(lines))))
    assert (run.exit_code, 'Line 350001, column "y_score"' in run.stderr) == (2, True)


def test_a_visitors_thread_converts_long_columns_alone(monkeypatch):
    text = ("y_true,y_score\n" + "1,0.9\n0,0.2\n" * 60_000).encode()

    def read():
        monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("It started one."))
        truth, score = read_table("a", text).columns
        return len(truth.codes), score.scores[-1]

    with ThreadPoolExecutor(1) as visitor:
        assert visitor.submit(read).result() == (120_000, 0.2)


def workbook(kind):
    file = io.BytesIO()
    if kind == "xls":
        book = xlwt.Workbook()
        book.add_sheet("Cover")
        sheet = book.add_sheet("Data")
        for row, cells in enumerate([FRAME.columns, *CASES]):
            for column, cell in enumerate(cells):
                sheet.write(row + 2, column + 1, cell)
        book.save(file)
        return file.getvalue()
    with pd.ExcelWriter(file, engine={"xlsx": "openpyxl", "ods": "odf"}[kind]) as writer:
        pd.DataFrame(["Results"]).to_excel(writer, sheet_name="Cover", index=False, header=False)
        FRAME.to_excel(writer, sheet_name="Data", startrow=2, startcol=1, index=False)
        FRAME.assign(y_true=1 - FRAME.y_true).to_excel(writer, sheet_name="Other")
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_is_read_from_its_first_sheet_with_data(command, kind):
    command.check_usual_answer(workbook(kind))
    assert 'sheet "Data"' in command.notes(workbook(kind))


def test_another_sheet_can_be_chosen(command):
    assert command.model(workbook("xlsx"), "--sheet", "Other")["auc"] == pytest.approx(1 - AUC)
    assert '"Cover", "Data", "Other"' in command.refusal(workbook("xlsx"), "--sheet", "x")


def parquet(columns):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pa.table(columns), file)
    return file.getvalue()


@pytest.mark.parametrize(
    "columns",
    [
        {"y_true": FRAME.y_true == 1, "y_score": FRAME.y_score.astype("float32")},
        {"y_true": FRAME.y_true.map(["no", "yes"].__getitem__), "y_score": FRAME.y_score},
        FRAME.iloc[[3, 0, 6, 1, 2, 5, 4]],
        {"label": FRAME.y_true, "probability": [[1 - s, s] for _, s in CASES]},
        {
            "label": FRAME.y_true,
            "image": [b"\xff\xd8"] * 7,
            "probability": [{"type": 1, "values": [1 - s, s]} for _, s in CASES],
        },
    ],
)
def test_parquet(command, columns):
    command.check_usual_answer(parquet(columns))


ORIGINALS = [PLAIN.encode(), PLAIN.encode("utf-16"), parquet(dict(FRAME)), workbook("xlsx")]
ORIGINALS += [workbook("xls"), *(text.encode() for text in LAYOUTS.values())]


@settings(max_examples=250)
@given(
    st.sampled_from(range(len(ORIGINALS))),
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.sampled_from([0, 1, 1, 5, 10_000]),
            st.binary(max_size=3) | st.text(',;"\n\t []-.e%0', max_size=3).map(str.encode),
        ),
        min_size=1,
        max_size=4,
    ),
)
def test_damaged_bytes_give_a_result_or_a_refusal(command, original, damages):
    data = bytearray(ORIGINALS[original])
    for where, length, replacement in damages:
        start = int(where * len(data))
        data[start : start + length] = replacement
    run = command.run("evaluate", command.file(bytes(data)))
    assert (run.exit_code, bool(run.stdout), bool(run.stderr)) in [(0, 1, 0), (2, 0, 1)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("y_true,y_score\n", "no rows"),
        ("y_true\n1\n0\n", "only one column"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        ("id y_true y_score\n1 1 0.9\n2 0.4\n3 0 0.1\n", "Line 3 has fewer cells"),
        ('{"y_true": [1, 0, 1], "y_score": [0.9, 0.2]}', '"y_score" has 2 values'),
        ('{"y_true": 1, "y_score": 0.9}\n{"y_true": 0, "y_sc', "Line 2: the JSON is damaged"),
        (b"PK\x03\x04 broken", "damaged"),
        (PLAIN.replace("0.61", "0,61"), 'Line 4 has more cells than the header: "61"'),
        ("y_true,y_score\n" + rows("{y},{comma}"), "decimal comma"),
        (PLAIN.replace("0.61", '"0.61'), "Line 4: a quotation mark"),
    ],
)
def test_what_is_not_a_table_is_refused_with_its_cause(command, content, cause):
    assert cause in command.refusal(content)


@pytest.mark.parametrize(
    ("above", "line"),
    [("", 4), ("sep=,\n", 5), ("Title\n\n", 6), ("sep=,\r\nTitle\r\n", 6)],
)
def test_line_numbers_are_those_of_the_file(command, above, line):
    assert f"Line {line}," in command.refusal(above + PLAIN.replace("0.61", "high"))


def test_line_numbers_count_the_lines_inside_cells(command):
    assert "Line 6," in command.refusal(LAYOUTS["line break in a cell"].replace("0.61", "high"))


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "text", ['He said, "no way"', "a  b; c | d", "one\n---\ntwo", r"C:\new\1.png", "x + y error z"]
)
def test_a_cells_text_is_never_changed(delimiter, text):
    written = FRAME.assign(text=text).to_csv(sep=delimiter, index=False)
    assert read_table("a", written.encode()).columns[2].cells.to_pylist() == [text] * 7


def test_a_printed_table_is_recognised_however_many_bytes_its_characters_take():
    titles = [f"概率金毛猎犬{index}" for index in range(800)]
    lines = [titles, ["---"] * 800, ["0.5"] * 800, ["0.25"] * 800]
    table = read_table("a", "".join(f"|{'|'.join(line)}|\n" for line in lines).encode())
    assert (table.names, table.columns[0].cells.to_pylist()) == (titles, ["0.5", "0.25"])
