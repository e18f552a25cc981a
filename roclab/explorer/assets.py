"""The files that a browser needs: our modules and CSS, and plotly.js from its package."""

import re
from pathlib import Path

import plotly

from roclab.presentation.figures import style

_STATIC = Path(__file__).parent / "static"
PLOTLY = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const) (\w+))", re.MULTILINE)


def script() -> str:
    """Join our modules into one, whose `load(name)` runs a module once and gives its exports.

    A page opened from disk cannot import files, and a served one would wait for each.
    """
    modules = ",\n".join(map(_as_function, sorted(_STATIC.glob("*.js"))))
    return (
        f"const modules = {{{modules}}}, loaded = {{}};\n"
        "export const load = (name) => (loaded[name] ??= modules[name]());\n"
    )


def stylesheet() -> str:
    """Give the explorer's CSS, with the figures' colours and margins as variables."""
    shared = {**style.OUTCOME_COLOURS, "accent": style.ACCENT, "overshoot": style.OVERSHOOT}
    shared |= {f"margin-{side}": f"{size}px" for side, size in style.MARGIN.items()}
    shared["rates-margin"] = f"{style.RATES_MARGIN}px"
    variables = "".join(f"--{name}:{value};" for name, value in shared.items())
    sheets = sorted(_STATIC.glob("*.css"))
    return f".roclab{{{variables}}}" + "".join(sheet.read_text("utf-8") for sheet in sheets)


def _as_function(module: Path) -> str:
    source = _IMPORT.sub(r'const \1 = load("\2");', module.read_text("utf-8"))
    names = ", ".join(match[2] for match in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\1", source)
    return f'"{module.name}": () => {{\n{body}return {{ {names} }};\n}}'
