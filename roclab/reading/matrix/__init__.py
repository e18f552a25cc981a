"""Recognises a ready-made confusion matrix, and rewrites it as rows with a count."""
