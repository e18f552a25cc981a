import csv
import io
import math

import numpy as np
import pandas as pd

import metrics
from roclab.export import files
from roclab.language import Translator
from roclab.presentation.tables import Sheet


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_formulas_are_made_inert_and_numbers_stay_numbers():
    texts = ["=1+1", "+A1", "-x", "@SUM(A1)", " =1", "-1", "-0,5", "+2e-3", "a=b"]
    inert = ["'=1+1", "'+A1", "'-x", "'@SUM(A1)", "' =1", "-1", "-0,5", "+2e-3", "a=b"]
    assert cells(files.to_csv(Sheet(texts, [texts]))) == [inert, inert]
    assert cells(files.rows_csv(pd.DataFrame([texts], columns=texts))) == [inert, inert]


def test_csv_numbers_are_unrounded_and_undefined_is_empty():
    sheet = Sheet(list("abcd"), [["x", 1200, -1 / 3, math.nan]])
    assert cells(files.to_csv(sheet))[1] == ["x", "1200", "-0.3333333333333333", ""]


def test_latex_keeps_text_as_text():
    latex = files.to_latex(Sheet(["a_b", "50%"], [[r"[x]\input{y}&$", 0.25]]), Translator("en"))
    assert latex.splitlines()[2:5] == [
        r"a\_b & 50\% \\",
        r"\hline",
        r"{[}x{]}\textbackslash{}input\{y\}\&\$ & 0.250 \\",
    ]


def test_the_table_of_thresholds_has_every_distinct_score():
    table = pd.read_csv(io.BytesIO(files.thresholds_csv(metrics.sweep([1, 0, 1], [3, 2, 2]))))
    assert table[["threshold", "tp", "fp", "tpr"]].to_numpy().tolist() == [
        [np.inf, 0, 0, 0],
        [3, 1, 0, 0.5],
        [2, 2, 1, 1],
    ]
