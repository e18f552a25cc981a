"""Small random classifications, full of ties."""

import numpy as np
from hypothesis import strategies as st

tied_scores = st.integers(-4, 8).map(lambda eighths: eighths / 8)
scores = st.one_of(tied_scores, tied_scores, st.floats(-1e6, 1e6, allow_subnormal=False))


@st.composite
def binary_cases(draw, models=1, least=1):
    """Give labels with `least` or more rows of each class, frequencies, and each model's scores."""
    labels = [0, 1] * least + draw(st.lists(st.integers(0, 1), max_size=25))
    size = {"min_size": len(labels), "max_size": len(labels)}
    frequency = draw(st.lists(st.integers(0, 4), **size))
    frequency[: 2 * least] = [count + 1 for count in frequency[: 2 * least]]
    columns = [draw(st.lists(scores, **size)) for _ in range(models)]
    order = draw(st.permutations(range(len(labels))))
    return tuple(np.array(values)[order] for values in (labels, frequency, *columns))
