"""The flags that the subcommands share, and how a refusal ends a command."""

import locale
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from roclab.language import LANGUAGES, Translator, language_of
from roclab.language.quantities import (
    BUDGET_CASES,
    BUDGET_PERCENT,
    COST,
    MAX_FPR,
    RATE,
    SHARE,
    THRESHOLD,
    Quantity,
)
from roclab.language.refusal import Refusal
from roclab.language.remedies import with_remedy

REFUSED = 2


def system_language() -> str:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return language_of(next(filter(None, settings), None) or locale.getlocale()[0])


def echo(text: str, *, error: bool = False) -> None:
    """Print, even where the terminal's encoding has no θ."""
    encoding = (sys.stderr if error else sys.stdout).encoding or "utf-8"
    click.echo(text.encode(encoding, "replace").decode(encoding), err=error)


class Command(click.Command):
    """Takes --language, and turns a refusal into one message and exit code 2."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.params.append(
            click.Option(
                ["--language"],
                type=click.Choice(LANGUAGES),
                default=None if self.name == "serve" else system_language,
                is_eager=True,
                help="By default the system's.",
            )
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click keeps the order within a flag, but models follow the order across flags.
        ctx.meta["flags"] = [each.name for each in self.make_parser(ctx).parse_args(args[:])[2]]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            _ = Translator(ctx.params["language"] or system_language())
            echo(_(with_remedy(refusal.message, refusal.choice)), error=True)
            ctx.exit(REFUSED)


class Number(click.ParamType[float | str]):
    name = "number"

    def __init__(self, quantity: Quantity) -> None:
        self.quantity = quantity

    def convert(self, value: Any, param: click.Parameter | None, ctx: Any) -> float | str:
        try:
            return self.quantity.read(str(value), param.opts[0] if param else "")
        except Refusal as refusal:
            _ = Translator(ctx.params.get("language") or system_language())
            echo(_(refusal.message), error=True)
            raise click.exceptions.Exit(REFUSED) from None


class _Threshold(Number):
    def convert(self, value: Any, param: click.Parameter | None, ctx: Any) -> float | str:
        return "own" if str(value).lower() == "own" else super().convert(value, param, ctx)


class _Budget(click.ParamType[tuple[float | str, bool]]):
    """Gives the number, and whether it is a percentage."""

    name = "N|N%"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: Any
    ) -> tuple[float | str, bool]:
        typed = str(value).strip()
        is_percent = typed.endswith("%")
        number = Number(BUDGET_PERCENT if is_percent else BUDGET_CASES)
        return number.convert(typed.rstrip("%"), param, ctx), is_percent


_RATE, _SHARE, _COST = map(Number, (RATE, SHARE, COST))

_CHOICES = (
    click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path)),
    click.option("--truth", metavar="COL", help="The column of actual classes."),
    click.option(
        "--truth-from",
        metavar="FILE",
        type=click.Path(path_type=Path),
        help="The file that holds the actual classes, if that is another.",
    ),
    click.option("--id", metavar="COL", help="Joins the files' rows, or 'none' for their order."),
    click.option("--score", metavar="COL", multiple=True, help="Scores, or 'none'; repeatable."),
    click.option(
        "--predicted", metavar="COL", multiple=True, help="Labels, or 'none'; repeatable."
    ),
    click.option(
        "--lower",
        metavar="COL",
        multiple=True,
        help="A score that is positive when low; repeatable.",
    ),
    click.option("--frequency", metavar="COL", help="The cases that a row stands for, or 'none'."),
    click.option("--positive", metavar="CLASS", help="The class that a high score stands for."),
    click.option(
        "--rows", type=click.Choice(["actual", "predicted"]), help="A ready-made matrix's rows."
    ),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet."),
    click.option(
        "--threshold",
        type=_Threshold(THRESHOLD),
        help="Positive when score >= this; 'own' for the one that gives the file's labels.",
    ),
    click.option(
        "--best",
        type=click.Choice(["youden", "f1", "accuracy", "corner", "cost"]),
        help="Pick the threshold that is best by this rule.",
    ),
    click.option("--min-tpr", type=_RATE, help="Pick a threshold with at least this recall."),
    click.option("--min-ppv", type=_RATE, help="Pick a threshold with at least this precision."),
    click.option("--max-fpr", type=_RATE, help="Pick a threshold with at most this FPR."),
    click.option("--top", type=_Budget(), help="Flag at most this many cases, or this percentage."),
    click.option("--cost-fp", type=_COST, help="For --best cost; 1 by default."),
    click.option("--cost-fn", type=_COST, help="For --best cost; 1 by default."),
    click.option("--prevalence", type=_SHARE, help="For --best cost: the share of positives."),
    click.option(
        "--by", metavar="COL", help="Add the results of each group, such as a site or fold."
    ),
    click.option("--calibration", is_flag=True, help="Add how true the probabilities are."),
    click.option(
        "--bootstrap", is_flag=True, help="Add a ROC band, and intervals for F1, MCC and a rule."
    ),
    click.option(
        "--partial-auc", type=Number(MAX_FPR), metavar="MAX_FPR", help="Add the AUC up to this FPR."
    ),
)


def choice_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_CHOICES):
        command = option(command)
    return command
