"""A fast Sudoku solver: dancing links and SIMD, on every core.

Most functions take one puzzle or a batch, and answer in kind.

- One puzzle is a string, or integers in the shape (81,) or (9, 9) with 0 for a blank.
- A batch is any iterable of strings, a column of pandas, Polars or Arrow, or integers in the shape
  (n, 81) or (n, 9, 9). Integers are an array or nested lists.

They release the GIL, stop on Ctrl-C, and share these keywords:

- `engine`, and `threads` in place of all cores.
- `timeout`: the seconds for each puzzle, after which `TimeoutError` is raised.
- `errors="coerce"`: a puzzle without an answer gets the status `"invalid"`, `"unsupported"` or
  `"timeout"`, or `None`. Otherwise bad input raises `ValueError` with its index and the cause.
- `box`, `rules`, `regions` and `symbols`: another board. Its size is told from the puzzles.
"""

from ._cover import Cover, cheapest_covers, exact_cover
from ._making import automorphisms, canonical, generate, minimize, shuffle, vary
from ._native import VERSION
from ._reading import read
from ._scoring import Score, score
from ._solving import check, count, solutions, solve
from ._strategy import Difficulty, Explanation, Step, candidates, explain, hint, rate

__version__ = VERSION
__all__ = [
    "Cover",
    "Difficulty",
    "Explanation",
    "Score",
    "Step",
    "automorphisms",
    "candidates",
    "canonical",
    "cheapest_covers",
    "check",
    "count",
    "exact_cover",
    "explain",
    "generate",
    "hint",
    "minimize",
    "rate",
    "read",
    "score",
    "shuffle",
    "solutions",
    "solve",
    "vary",
]
