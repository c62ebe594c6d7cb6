"""`score`."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch, Puzzles
from ._settings import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Score:
    """How well predictions solve their puzzles. The arrays have an entry for each puzzle."""

    exact: float
    """The share of the valid puzzles whose prediction is a solution."""
    cells: float
    """The share of their blanks that are right, by the solution nearest to each prediction."""
    correct: NDArray[np.bool_] = field(repr=False)
    status: NDArray[np.str_] = field(repr=False)
    """`"correct"`, `"wrong"` or `"missing"`."""
    blanks: NDArray[np.int64] = field(repr=False)
    blanks_correct: NDArray[np.int64] = field(repr=False)


def score(puzzles: Puzzles, predictions: Puzzles, **options: Unpack[Options]) -> Score:
    """Judges a prediction for each puzzle. Any grid that solves it is correct.

    A malformed prediction is wrong, and a null, NaN or an empty string is missing.
    """
    batch = Batch(puzzles, options)
    scores, misses = _native.score(batch.puzzles, batch.settings, batch.beside(predictions))
    for index, why in misses:
        scores[0][index] = why
    status, blanks, right = (
        np.array(scores[0], str),
        np.array(scores[1], np.int64),
        np.array(scores[2], np.int64),
    )
    correct = status == "correct"
    exact = _share(int(correct.sum()), len(status) - len(misses))
    return Score(exact, _share(int(right.sum()), int(blanks.sum())), correct, status, blanks, right)


def _share(part: int, whole: int) -> float:
    return part / whole if whole else math.nan
