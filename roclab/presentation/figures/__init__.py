"""Results as Plotly figures: pure functions that return plain JSON.

Backgrounds are transparent and colours are mid-tones, so one figure suits both themes.
"""
