"""Internal. The `roclab` command; its flags, exit codes and JSON are public.

Each subcommand imports what it needs when it runs, so that none pays for another's libraries.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from roclab import __version__
from roclab.cli.grade import grade
from roclab.cli.lessons import lessons
from roclab.cli.options import Command, choice_options, echo
from roclab.language import Message, Translator
from roclab.language.refusal import Refusal

if TYPE_CHECKING:
    from roclab.evaluation import Evaluation


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_ServeByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="roclab")
def main() -> None:
    """See how good a classifier is. With no command, open the dashboard."""


main.add_command(grade)
main.add_command(lessons)


@main.command(cls=Command)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the network.")
@click.option("--port", type=click.IntRange(1, 65535), help="By default the first free from 8501.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(host: str, port: int | None, no_browser: bool, language: str | None) -> None:
    """Open the dashboard."""
    from roclab.cli.server import serve

    serve(host, port, open_browser=not no_browser, language=language)


@main.command(cls=Command)
@choice_options
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def evaluate(form: str, language: str, **choices: Any) -> None:
    """Print the confusion matrix, the rates and the AUC of one or more prediction files."""
    from roclab.export.summary import to_json
    from roclab.export.text import to_text

    evaluation = _run(**choices)
    if form == "json":
        click.echo(to_json(evaluation, Translator(language)).encode())
    else:
        echo(to_text(evaluation, Translator(language)))


@main.command(cls=Command)
@choice_options
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="FILE")
def report(output: Path, language: str, **choices: Any) -> None:
    """Write one HTML file with the live explorer, which works offline."""
    from roclab.export.report import to_report
    from roclab.export.writing import write

    page = to_report(_run(**choices), Translator(language))
    write(
        output, page.encode(), sources=[*choices["files"], *filter(None, [choices["truth_from"]])]
    )


@main.command(cls=Command)
@click.option("--count", required=True, type=int, help="The number of students.")
@click.option("--seed", required=True, type=int, help="The same seed gives the same files.")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="FOLDER")
def exercises(count: int, seed: int, output: Path, language: str) -> None:
    """Write a different exercise for each student, and one answer key."""
    from roclab.export.class_set import MOST_STUDENTS, class_set
    from roclab.export.writing import write

    if not 1 <= count <= MOST_STUDENTS:
        raise Refusal(Message("--count takes a number from 1 to {most}.", most=MOST_STUDENTS))
    files = class_set(count, seed, Translator(language))
    # Sheets that are left from a larger set would have no line in the new key.
    if output.is_file() or any(path.name not in files for path in output.glob("exercise-*")):
        message = Message(
            "{name} is a file, or holds other exercises. Name a new folder.", name=str(output)
        )
        raise Refusal(message)
    for name, data in files.items():
        write(output / name, data)


def _run(files: tuple[Path, ...], truth_from: Path | None, **choices: Any) -> "Evaluation":
    from roclab.api.request import Request
    from roclab.api.run import run

    columns = {flag: iter(choices[flag]) for flag in ("score", "predicted")}
    flags = click.get_current_context().meta["flags"]
    order = tuple(next(columns[flag]) for flag in flags if flag in columns)
    return run(files, truth_from, Request(order=order, **choices))
