import io
import zipfile

import pandas as pd
import pytest
from sklearn import metrics as sk

from roclab.export.class_set import class_set, zipped
from roclab.language import Translator
from roclab.lessons.exercise import Exercise, make_exercise
from roclab.lessons.marking import mark
from roclab.lessons.steps import Cases

# TP 3, FP 1, FN 2, TN 4 at 0.6; of 25 pairs 19 are right and one is tied.
BY_HAND = Exercise(Cases.parse("p.9_p.8_n.7_p.6_p.5_n.5_n.4_p.3_n.2_n.1"), 0.6, (0.8, 0.3))


@pytest.mark.parametrize(
    ("key", "typed"),
    [("tp", " 3"), ("ppv", "3/4"), ("ppv", "75 %"), ("ppv", "0,75"), ("f1", "0.67"), ("f1", ".66"),
     ("f1", "66,7%"), ("fpr1", "0"), ("auc", "19.5/25")],
)  # fmt: skip
def test_right_answers_in_any_form(key, typed):
    assert mark(BY_HAND, {key: typed})[key].right


@pytest.mark.parametrize(
    ("key", "typed", "hint"),
    [
        ("fp", "2", "FP and FN may be exchanged"),
        ("ppv", "3/5", "FP and FN may be exchanged"),
        ("tp", "2", "equals θ"),
        ("fpr", "0.8", "specificity"),
        ("f1", "0.675", "plain mean"),
        ("f1", "0.7", "two decimals"),
        ("fpr1", "2/5", "(FPR, TPR)"),
        ("auc", "19/25", "tied pair"),
        ("ppv", "75", "% sign"),
        ("tp", "three", "Write a number"),
        ("tpr", "1/0", "Write a number"),
    ],
)
def test_slips_get_their_hint(key, typed, hint):
    found = mark(BY_HAND, {key: typed})[key]
    assert (found.right, hint in Translator("en")(found.hint)) == (False, True)


def test_a_right_matrix_is_not_blamed_for_a_wrong_rate():
    hint = mark(BY_HAND, {"fp": "1", "fn": "2", "tpr": "3/4"})["tpr"].hint
    assert "Precision and recall may be exchanged" in Translator("en")(hint)


def test_a_smaller_set_is_not_mixed_into_a_larger_one(command):
    call = ["exercises", "--seed", "1", "-o", command.folder / "set", "--count"]
    assert [command.run(*call, count).exit_code for count in "332"] == [0, 0, 2]


def test_the_key_agrees_with_scikit_learn_on_each_students_file():
    files = class_set(5, 7, Translator("en"))
    key = files["answer-key.html"].decode()
    for student in range(1, 6):
        table = pd.read_csv(io.BytesIO(files[f"exercise-00{student}.csv"]))
        y, threshold = table.actual == "p", make_exercise(7, student).threshold
        tn, fp, fn, tp = sk.confusion_matrix(y, table.score >= threshold).ravel()
        row = key.split(f"<tr><th>{student}</th>")[1].split("</tr>")[0]
        assert row.startswith("".join(f"<td>{cell}</td>" for cell in (threshold, tp, fp, fn, tn)))
        assert float(row[-10:-5]) == pytest.approx(sk.roc_auc_score(y, table.score), abs=6e-4)
        assert f"θ = {threshold}" in files[f"exercise-00{student}.html"].decode()


def test_each_student_gets_other_cases():
    assert len({make_exercise(1, student).cases for student in range(300)}) == 300


def test_the_same_seed_gives_the_same_bytes_from_the_command_and_the_page(command):
    def written(seed):
        folder = command.folder / seed
        assert command.run("exercises", "--count", "3", "--seed", seed, "-o", folder).exit_code == 0
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    archive = zipfile.ZipFile(io.BytesIO(zipped(class_set(3, 4, Translator("en")))))
    assert written("4") == {name: archive.read(name) for name in archive.namelist()} != written("5")
    assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
