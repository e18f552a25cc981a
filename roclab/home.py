"""Internal. Where app.py, the Streamlit settings and the samples are: in a wheel or a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
HOME = _PACKAGE / "installed" if (_PACKAGE / "installed").is_dir() else _PACKAGE.parent
