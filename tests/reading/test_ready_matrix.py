import pandas as pd
import pytest

TABLE = [[5, 1, 0], [2, 7, 3], [0, 4, 9]]
TURNED = [list(column) for column in zip(*TABLE, strict=True)]
FRAME = pd.DataFrame(TABLE, list("abc"), list("abc"))
ACTUAL, PREDICTED = (
    FRAME.stack().index.get_level_values(at).repeat(FRAME.stack()) for at in (0, 1)
)


@pytest.mark.parametrize(
    "text",
    [
        FRAME.to_csv(),
        FRAME.to_csv(index=False),
        FRAME.to_csv(index=False, header=False),
        FRAME[["c", "a", "b"]].to_csv(),
        pd.DataFrame(TABLE).to_csv(),
        pd.DataFrame(TABLE).to_csv(index=False),
        pd.DataFrame(TABLE, [1, 2, 10], [1, 2, 10]).to_csv(),
        FRAME.replace(0, "").to_csv(),
    ],
)
def test_a_square_table_needs_to_be_told_its_axes(command, text):
    assert "--rows" in command.refusal(text)
    assert command.model(text, "--rows", "actual")["matrix"]["table"] == TABLE
    assert command.model(text, "--rows", "predicted")["matrix"]["table"] == TURNED


@pytest.mark.parametrize(
    "text",
    [
        FRAME.to_csv(index_label="actual \\ predicted"),
        FRAME.T.to_csv(index_label="Predicho/Real"),
        FRAME.add_prefix("true_", axis=0).add_prefix("pred_", axis=1).to_csv(),
        pd.crosstab(pd.Series(ACTUAL, name="y_true"), pd.Series(PREDICTED), margins=True).to_csv(),
        FRAME.stack().rename_axis(["actual", "predicted"]).to_csv(header=["count"]),
    ],
)
def test_a_table_that_names_its_axes_is_read_unasked(command, text):
    expected = {"labels": list("abc"), "table": TABLE, "accuracy": 21 / 31}
    assert command.model(text)["matrix"] == expected


def test_two_cases_are_not_a_matrix(command):
    assert command.model("y_true,y_pred\n1,1\n0,1\n")["accuracy"] == 0.5


def test_shares_are_not_counts(command):
    assert "must hold counts" in command.refusal(",a,b\na,0.9,0.1\nb,0.2,0.8\n", "--rows", "actual")


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (
            ",actual p,actual n,total\npredicted p′,35,10,45\npredicted n′,5,50,55",
            [],
        ),
        (";Positivo real;Negativo real\nPositivo predicho;35;10\nNegativo predicho;5;50", []),
        ("Predicted   0   1\nActual\n0   50  10\n1    5  35", []),
        (",,Predicted,\n,,No,Yes\nActual,No,50,10\n,Yes,5,35", []),
        ("label_prediction,1.0,0.0\n1.0,35,5\n0.0,10,50", []),
        ("TP,FP,FN,TN\n35,10,5,50", []),
        (
            "Filas;0;1;Total general\n0;50;10;60\n1;5;35;40\nTotal general;55;45;100",
            ["--rows", "actual"],
        ),
        ('"no" "yes"\n"no" 50 10\n"yes" 5 35', ["--rows", "actual"]),
        ("[[50 10]\n [ 5 35]]", ["--rows", "actual"]),
    ],
)
def test_two_classes_as_books_and_tools_print_them(command, text, flags):
    assert command.model(text, *flags)["counts"] == {"tp": 35, "fp": 10, "fn": 5, "tn": 50}
