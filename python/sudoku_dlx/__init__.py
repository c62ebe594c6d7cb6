"""A fast Sudoku solver: dancing links and SIMD, on every core.

Most functions take one puzzle or a batch, and answer in kind.

- One puzzle is a string, or an integer array of shape (81,) or (9, 9) with 0 for a blank.
- A batch is any iterable of strings, a pandas column of them, or an array of shape (n, 81) or
  (n, 9, 9).

They release the GIL, use all cores unless given `threads=`, and stop on Ctrl-C. Bad input raises
`ValueError` with its index and the cause.
"""

from ._cover import exact_cover
from ._making import canonical, generate, read
from ._native import VERSION
from ._solving import check, count, solve
from ._strategy import Difficulty, Explanation, Step, explain, rate

__version__ = VERSION
__all__ = [
    "Difficulty",
    "Explanation",
    "Step",
    "canonical",
    "check",
    "count",
    "exact_cover",
    "explain",
    "generate",
    "rate",
    "read",
    "solve",
]
