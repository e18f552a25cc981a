"""Recognises a ready-made confusion matrix."""
