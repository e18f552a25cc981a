"""The checked cases that every input ends as. Needs only NumPy."""

from roclab.predictions.arrays import Floats, Integers, Mask, Texts
from roclab.predictions.cases import Model, Predictions
from roclab.predictions.columns import Identity, OtherColumn
from roclab.predictions.from_arrays import from_arrays

__all__ = [
    "Floats",
    "Identity",
    "Integers",
    "Mask",
    "Model",
    "OtherColumn",
    "Predictions",
    "Texts",
    "from_arrays",
]
