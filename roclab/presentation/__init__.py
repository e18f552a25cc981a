"""Describes each result once, as sections with their tables and figures."""
