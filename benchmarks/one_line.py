"""The least that a Streamlit page can be."""

import streamlit as st

st.text("Ready")
