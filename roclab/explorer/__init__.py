"""The live threshold view that the pages, the lessons and the report share.

Python sends markup and a table of stops, each an exact θ with its counts and rates. The modules
in static/ look up a row and draw it; they hold no formula and no words.
"""

from roclab.explorer.assets import PLOTLY, script, stylesheet
from roclab.explorer.payload import Payload, explorer_payload

__all__ = ["PLOTLY", "Payload", "explorer_payload", "script", "stylesheet"]
