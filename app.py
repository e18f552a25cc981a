"""The dashboard: `streamlit run app.py`."""

from roclab.views import run

run()
