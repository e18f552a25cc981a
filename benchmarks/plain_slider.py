"""The usual way to build this page: an st.slider and two Plotly charts, with the curve cached."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

import metrics


@st.cache_resource
def prepared() -> metrics.Curve:
    random = np.random.default_rng(0)
    actual = random.random(100_000) < 0.3
    return metrics.sweep(actual, random.normal(0.4 + 0.2 * actual, 0.15))


curve = prepared()
counts = curve.at(st.slider("Threshold", 0.0, 1.0, 0.5))
line = curve.at(np.linspace(1, 0, 1000))
cells = [[counts.tp, counts.fp], [counts.fn, counts.tn]]
left, right = st.columns(2)
left.plotly_chart(go.Figure(go.Heatmap(z=cells, texttemplate="%{z}")), key="matrix")
point = go.Scatter(x=[counts.fpr], y=[counts.tpr])
right.plotly_chart(go.Figure([go.Scatter(x=line.fpr, y=line.tpr), point]), key="roc")
