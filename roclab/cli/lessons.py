"""`roclab lessons`."""

from pathlib import Path

import click

from roclab.cli.options import Command
from roclab.language import Translator


@click.command(cls=Command)
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="FOLDER")
def lessons(output: Path, language: str) -> None:
    """Write the lessons as plain HTML files, which need no server and no network."""
    from roclab.export.course import course
    from roclab.export.writing import write

    for name, data in course(Translator(language)).items():
        write(output / name, data)
