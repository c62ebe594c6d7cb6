"""`solve`, `solutions`, `check` and `count`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch, Column, Digits, Puzzles
from ._settings import DEFAULT, Options, limited, settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def solve(puzzles: str, **options: Unpack[Options]) -> str | None: ...
@overload
def solve(puzzles: Column, **options: Unpack[Options]) -> Any: ...
@overload
def solve(puzzles: Digits, **options: Unpack[Options]) -> NDArray[np.uint8]: ...
@overload
def solve(puzzles: Iterable[str], **options: Unpack[Options]) -> list[str | None]: ...
@overload
def solve(puzzles: Puzzles, **options: Unpack[Options]) -> Any: ...
def solve(puzzles: Puzzles, **options: Unpack[Options]) -> Any:
    """The first solution of each puzzle.

    A string's solution is a string, or `None` if there is none. An array's is an array of the same
    shape, with zeros for a puzzle that has none. There may be further solutions: `check` tells.
    """
    # A batch of one would take as long to set up as this takes to solve.
    if type(puzzles) is str and not options:
        return _native.solve([puzzles], DEFAULT)[0][0]
    batch = Batch(puzzles, options)
    return batch.grids(_native.solve(batch.puzzles, batch.settings)[0])


@overload
def solutions(
    puzzles: str, *, limit: int | None = ..., **options: Unpack[Options]
) -> list[str]: ...
@overload
def solutions(puzzles: Column, *, limit: int | None = ..., **options: Unpack[Options]) -> Any: ...
@overload
def solutions(puzzles: Digits, *, limit: int | None = ..., **options: Unpack[Options]) -> Any: ...
@overload
def solutions(
    puzzles: Iterable[str], *, limit: int | None = ..., **options: Unpack[Options]
) -> list[list[str]]: ...
@overload
def solutions(puzzles: Puzzles, *, limit: int | None = ..., **options: Unpack[Options]) -> Any: ...
def solutions(puzzles: Puzzles, *, limit: int | None = None, **options: Unpack[Options]) -> Any:
    """All solutions of each puzzle, or the first `limit`: a list of strings, or an array."""
    batch = Batch(puzzles, options)
    found, misses = _native.solutions(batch.puzzles, batch.settings, limited(limit))
    if batch.shape:
        found = [np.frombuffer(it, np.uint8).reshape(-1, *batch.shape).copy() for it in found]
        found = found if isinstance(puzzles, np.ndarray) else [it.tolist() for it in found]
    return batch.answers(found, misses, lambda _: None, schema=[batch.grid_schema()])


@overload
def check(puzzles: str, solutions: Puzzles | None = ..., **options: Unpack[Options]) -> str: ...
@overload
def check(puzzles: Column, solutions: Puzzles | None = ..., **options: Unpack[Options]) -> Any: ...
@overload
def check(puzzles: Digits, solutions: Puzzles | None = ..., **options: Unpack[Options]) -> Any: ...
@overload
def check(
    puzzles: Iterable[str], solutions: Puzzles | None = ..., **options: Unpack[Options]
) -> list[str]: ...
@overload
def check(puzzles: Puzzles, solutions: Puzzles | None = ..., **options: Unpack[Options]) -> Any: ...
def check(puzzles: Puzzles, solutions: Puzzles | None = None, **options: Unpack[Options]) -> Any:
    """Whether each puzzle has one solution: `"unique"`, `"multiple"` or `"none"`.

    It is `"wrong"` where one of `solutions` is given and does not solve its puzzle.
    """
    if type(puzzles) is str and solutions is None and not options:
        return _native.check([puzzles], DEFAULT, None)[0][0]
    batch = Batch(puzzles, options)
    claims = None if solutions is None else batch.beside(solutions)
    return batch.answers(*_native.check(batch.puzzles, batch.settings, claims), str, str)


@overload
def count(
    puzzles: str, *, limit: int | None = ..., method: str = ..., **options: Unpack[Options]
) -> int: ...
@overload
def count(
    puzzles: Column, *, limit: int | None = ..., method: str = ..., **options: Unpack[Options]
) -> Any: ...
@overload
def count(
    puzzles: Digits, *, limit: int | None = ..., method: str = ..., **options: Unpack[Options]
) -> Any: ...
@overload
def count(
    puzzles: Iterable[str],
    *,
    limit: int | None = ...,
    method: str = ...,
    **options: Unpack[Options],
) -> list[int]: ...
@overload
def count(
    puzzles: Puzzles, *, limit: int | None = ..., method: str = ..., **options: Unpack[Options]
) -> Any: ...
def count(
    puzzles: Puzzles, *, limit: int | None = None, method: str = "auto", **options: Unpack[Options]
) -> Any:
    """The number of solutions of each puzzle. At `limit` the count stops, and there may be more.

    Counts are exact however large. An array of them holds Python integers if one exceeds `int64`.
    `method` is `"auto"`, `"search"` or `"bands"`. A coerced error counts as -1.
    """
    if type(puzzles) is str and method == "auto" and not options:
        return _native.count([puzzles], DEFAULT, limited(limit))[0][0]
    batch = Batch(puzzles, options)
    chosen = batch.settings if method == "auto" else settings(method=method, **options)
    counts, misses = _native.count(batch.puzzles, chosen, limited(limit))
    dtype = np.int64 if max(counts, default=0) < 2**63 else object
    return batch.answers(counts, misses, lambda _: -1, dtype)
