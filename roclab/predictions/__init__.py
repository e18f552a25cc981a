"""The checked cases that every input ends as. Needs only NumPy."""

from roclab.predictions.arrays import Floats, Integers, Mask, Texts
from roclab.predictions.cases import Model, Predictions

__all__ = ["Floats", "Integers", "Mask", "Model", "Predictions", "Texts"]
