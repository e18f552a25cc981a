"""What could change a result or its meaning is a warning, and a clean file has none."""

import pytest

from roclab.resources import HOME
from tests.command import COUNTS, MANY, rows

AGES = "actual,predicted\n" + "".join(f"{age},{age + age % 5 - 2}\n" for age in range(20, 80))
DOUBTFUL = {
    "weights": ("y_true,y_score,sample_weight\n" + rows("{y},{s},1.{i}"), '"sample_weight"'),
    "whole weights": ("y_true,y_score,peso\n" + rows("{y},{s},{percent}"), "--frequency"),
    "several scores": ("ill,risk,glucose\n" + rows("{y},{s},1{percent}"), '"glucose"'),
    "no real truth": ("id,Abandono,Probabilidad\n" + rows("k{i},{p},{s}"), '"Abandono"'),
    "regression": (AGES, "regression"),
    "sets": ("target;pred\na|b;a\na;a\nb;b|a\nb;b\n", "multi-label"),
    "lists": ("target;pred\n['a', 'b'];['a']\n['a'];['a']\n['b'];['b']\n", "multi-label"),
    "ignore mark": ("label,score\n-100,0.9\n" + rows("{y},{s}"), "-100"),
    "low auc": ("y_true,y_score\n" + rows("{y},{r}"), "--lower"),
    "stray class": ("y_true,y_pred\n" + rows("{y},{p}") + "3,3\n", "Line 9"),
    "two truths": ("y_true,label,y_pred\n" + rows("{y},{right},{p}"), "--truth"),
    "train and test": ("split,y_true,y_score\n" + rows("s{p},{y},{s}"), "counted together"),
}


@pytest.mark.parametrize("doubt", DOUBTFUL)
def test_a_doubt_is_a_warning_and_a_note(command, doubt):
    text, words = DOUBTFUL[doubt]
    result = command.result(text)
    (warning,) = result["warnings"]
    assert words in warning
    assert warning in result["notes"]
    assert command.run("evaluate", command.file(text)).stdout.startswith(f"Warning: {warning}")


@pytest.mark.parametrize(
    "sample", sorted((HOME / "sample_data").glob("*.csv")), ids=lambda p: p.name
)
def test_the_samples_have_no_warning(command, sample):
    assert command.warnings(sample.read_bytes()) == ""


@pytest.mark.parametrize(
    "text",
    [
        "id,age,smoker,y_true,y_score\n" + rows("{i},{percent},{right},{y},{s}", cases=MANY),
        "y_true,y_score\n" + rows("{p},{s}", cases=MANY),
        "actual,predicted\nred fox,fox\nfox,fox\nowl,owl\n",
        "actual,predicted\n" + "".join(f"{at % 20},{at * 7 % 20}\n" for at in range(200)),
    ],
    ids=["features", "a perfect model", "classes of two words", "twenty numbered classes"],
)
def test_a_clean_file_has_no_warning(command, text):
    assert command.warnings(text) == ""


def test_a_choice_settles_a_warning(command):
    assert command.warnings(DOUBTFUL["several scores"][0], "--score", "risk") == ""
    assert command.warnings(DOUBTFUL["no real truth"][0], "--truth", "Abandono") == ""
    assert command.warnings(DOUBTFUL["whole weights"][0], "--frequency", "none") == ""
    assert command.warnings(DOUBTFUL["low auc"][0], "--lower", "y_score") == ""


def test_ignored_rows_are_not_counted(command):
    text, _ = DOUBTFUL["ignore mark"]
    assert (command.model(text)["counts"], command.result(text)["rows"]["skipped"]) == (COUNTS, 1)


def test_a_summary_in_an_unknown_language_is_named_by_its_line(command):
    assert "Line 9" in command.refusal("y_true,y_score\n" + rows("{y},{s}") + "Ortalama,0.5\n")


def test_every_column_has_a_role_and_a_reason(command):
    reading = command.result("id,y_true,probs,age\n" + rows("{i},{y},[{r} {s}],{percent}"))[
        "reading"
    ]
    assert [(each["file"], each["column"], each["role"]) for each in reading] == [
        ("predictions.csv", "id", "id"),
        ("predictions.csv", "y_true", "truth"),
        ("predictions.csv", "probs", "score"),
        ("predictions.csv", "age", "unused"),
    ]
    assert len({each["reason"] for each in reading}) == 4
