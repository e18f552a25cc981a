"""What ships beside the code: app.py, its settings and the samples, in a wheel or a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
HOME = _PACKAGE / "installed" if (_PACKAGE / "installed").is_dir() else _PACKAGE.parent
