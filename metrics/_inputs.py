"""Checks that turn a caller's lists, arrays and Series into arrays that can be trusted."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
# Integers count cases, and floats add up their weights.
Amounts: TypeAlias = NDArray[Any]
Precision: TypeAlias = type[np.floating[Any]]

# Up to here a double holds every count exactly.
MOST_CASES = 2**53
# MCC multiplies four totals, which must stay within a double's range.
_WEIGHT_RANGE = (1e-60, 1e60)


def one_dimensional(values: NDArray[Any], name: str) -> NDArray[Any]:
    """Accept a flat array, or the single column that neural networks return."""
    if values.ndim == 2 and values.shape[1] == 1:
        return values[:, 0]
    if values.ndim != 1:
        raise ValueError(f"{name} must hold one value for each case; its shape is {values.shape}")
    return values


def same_length(values: NDArray[Any], name: str, length: int) -> NDArray[Any]:
    if len(values) != length:
        raise ValueError(f"y_true and {name} differ in length: {length} and {len(values)}")
    return values


def refuse_masked(values: Any, name: str) -> None:
    if hasattr(values, "compressed") and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values; leave those cases out")


def finite_numbers(values: ArrayLike, name: str, kind: Precision = np.float64) -> Floats:
    refuse_masked(values, name)
    try:
        numbers: NDArray[Any] = np.asarray(values, dtype=kind)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers: {error}") from None
    if not np.isfinite(numbers).all():
        index = tuple(np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0])
        fault = "NaN" if np.isnan(np.atleast_1d(numbers)[index]) else "infinite"
        raise ValueError(f"{name} must be finite, but is {fault} at position {index[0]}")
    return numbers


def scores(values: ArrayLike, name: str, length: int) -> Floats:
    return same_length(one_dimensional(finite_numbers(values, name), name), name, length)


def precision(values: Any) -> Precision:
    """Give the type in which NumPy would compare these scores with a Python number."""
    if not hasattr(values, "__array__"):
        return np.float64
    kind: Precision = np.asarray(values).dtype.type
    return kind if kind in (np.float32, np.float16) else np.float64


def thresholds(values: ArrayLike, kind: Precision) -> Floats:
    """Round Python's numbers to the scores' type, as NumPy does. Its own keep their value."""
    numbers = np.asarray(values, dtype=np.float64)
    if np.isnan(numbers).any():
        raise ValueError("the threshold is NaN")
    if kind is np.float64 or hasattr(values, "__array__"):
        return numbers
    are_plain = np.vectorize(lambda each: type(each) in (int, float), otypes=[bool])
    with np.errstate(over="ignore"):
        return np.where(are_plain(np.array(values, dtype=object)), numbers.astype(kind), numbers)


def frequencies(values: ArrayLike | None, length: int) -> Integers | None:
    if values is None:
        return None
    numbers = scores(values, "frequency", length)
    has_fraction = numbers != np.floor(numbers)
    for fault, wrong in (("negative", numbers < 0), ("not a whole number", has_fraction)):
        if wrong.any():
            index = wrong.argmax()
            raise ValueError(f"frequency is {fault} at position {index}: {numbers[index]}")
    if not numbers.any():
        raise ValueError("every frequency is zero, so there are no cases")
    if numbers.max() > MOST_CASES or numbers.sum() > MOST_CASES:
        raise ValueError("frequency adds up to more than 2**53 cases")
    return numbers.astype(np.int64)


def weighted(cases: Integers | None, weight: ArrayLike | None, length: int) -> Amounts | None:
    """Give what each row counts for: its cases, times its weight if there are weights."""
    if weight is None:
        return cases
    numbers = scores(weight, "weight", length)
    if (negative := numbers < 0).any():
        index = negative.argmax()
        raise ValueError(f"weight is negative at position {index}: {numbers[index]}")
    with np.errstate(over="ignore"):
        numbers = numbers if cases is None else numbers * cases
        total = numbers.sum()
    if not total:
        raise ValueError("every weight is zero, so there are no cases")
    if not _WEIGHT_RANGE[0] <= total <= _WEIGHT_RANGE[1]:
        raise ValueError(f"weight adds up to {total}; rescale it to between 1e-60 and 1e60")
    return numbers


def are_weights(amounts: Amounts | None) -> bool:
    return amounts is not None and amounts.dtype.kind == "f"


def tally(codes: NDArray[np.integer], amounts: Amounts | None, size: int) -> Amounts:
    """Count the cases, or add up the weights, that have each code from 0 to size - 1."""
    return np.bincount(codes, amounts, size).astype(np.int64 if amounts is None else amounts.dtype)
