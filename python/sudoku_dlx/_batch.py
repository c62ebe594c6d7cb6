"""From whatever holds the puzzles to a batch, and from the answers back to that form."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _columns, _native
from ._cells import MISSING, SIZES, Cells, is_null, shapes_of, stacked
from ._columns import Schema
from ._settings import DEFAULT, Options, settings

Digits: TypeAlias = NDArray[np.integer[Any]]
Misses: TypeAlias = list[tuple[int, str]]


class Column(Protocol):
    """A column of pandas, Polars or Arrow, told by its shape so that typing needs none of them."""

    def __len__(self) -> int: ...
    def to_numpy(self, *args: Any, **kwargs: Any) -> Any: ...


Puzzles: TypeAlias = str | Iterable[str | None] | Digits | Column | Sequence[Any]


class Batch:
    """The puzzles of one call, as strings or as an array with a row of cells for each."""

    __slots__ = ("_given", "is_single", "puzzles", "settings", "shape")

    def __init__(self, puzzles: Any, options: Options) -> None:
        self._given = puzzles
        self.settings: _native.Settings = settings(**options) if options else DEFAULT
        self.puzzles: list[Any] | NDArray[Any]
        # The shape of one puzzle, if it is cells.
        self.shape: tuple[int, ...] = ()
        self.is_single = isinstance(puzzles, str)
        if self.is_single:
            self.puzzles = [puzzles]
            return
        rows = _rows(puzzles)
        if isinstance(rows, Cells):
            if not self.settings.coerces:
                rows.refuse_faults("puzzle")
            self.is_single, self.shape = _layout(rows.array, self.settings.size)
            self.puzzles = _flattened(rows.array, math.prod(self.shape))
        else:
            self.puzzles = rows if self.settings.coerces else _texts(rows)

    def beside(self, grids: Any, *, is_strict: bool = False) -> "_native._Claims":
        """The solutions or predictions of the puzzles. Unless `is_strict`, any may be malformed."""
        if isinstance(grids, str) or is_null(grids):
            return [grids]
        # An array in which all are missing is one of floats.
        is_floats = isinstance(grids, np.ndarray) and grids.dtype.kind == "f" and grids.ndim == 1
        rows = _rows(grids.tolist() if is_floats else grids)
        if not isinstance(rows, Cells):
            return [it if isinstance(it, str) or is_null(it) else repr(it) for it in rows]
        if is_strict:
            rows.refuse_faults("solution", may_be_missing=True)
        array, faults = rows
        is_missing = None if faults is None else [it == MISSING for it in faults]
        flat = _flattened(array, array.size if self.is_single else math.prod(array.shape[1:]))
        if isinstance(array, np.ma.MaskedArray):
            is_missing = np.all(np.ma.getmaskarray(array).reshape(flat.shape), axis=1).tolist()
        return flat if is_missing is None else (flat, is_missing)

    def answers(
        self,
        answers: list[Any],
        misses: Misses,
        missed: Callable[[str], Any] | None = None,
        dtype: type | None = None,
        copies: int | None = None,
        schema: Schema = str,
    ) -> Any:
        """The answers in the form of the puzzles. For an array, they make one if given a dtype."""
        for index, status in misses if missed else ():
            answers[index] = missed(status) if missed else None
        if self.is_single and copies is None:
            return answers[0]
        if isinstance(self._given, np.ndarray) and dtype:
            return np.array(answers, dtype)
        return _columns.like(self._given, answers, dtype, copies, schema)

    def grids(
        self,
        grids: list[Any] | NDArray[Any],
        copies: int | None = None,
        misses: Misses | None = None,
    ) -> Any:
        """As `answers`, for cells or strings. With `copies`, each puzzle has so many.

        All zeros stand for no grid. Where the empty grid is an answer too, pass `misses`.
        """
        if isinstance(grids, list):
            return self.answers(grids, [], copies=copies, schema=self.grid_schema())
        is_one = self.is_single and copies is None
        cells = grids.reshape(self.shape if is_one else (-1, *self.shape))
        if isinstance(self._given, np.ndarray) and self._given.dtype != object:
            return cells
        rows = cells.reshape(-1, *self.shape)
        if misses is None:
            lacking = np.count_nonzero(grids.reshape(-1, math.prod(self.shape)), axis=1) == 0
        else:
            lacking = np.isin(np.arange(len(rows)) // (copies or 1), [index for index, _ in misses])
        listed = [None if lacks else it for it, lacks in zip(rows.tolist(), lacking, strict=True)]
        if not is_one:
            return _columns.like(self._given, listed, None, copies, self.grid_schema())
        if listed[0] is None:
            return None
        # The column is then the cells or the rows of that one grid.
        item: Schema = int if len(self.shape) == 1 else [int]
        return _columns.like(self._given, listed[0], None, None, item)

    def grid_schema(self) -> Schema:
        by_dimensions: list[Schema] = [str, [int], [[int]]]
        # A column without any puzzle still has a type.
        return by_dimensions[min(len(self.shape) or _columns.list_depth(self._given), 2)]


def _rows(given: Any) -> list[Any] | Cells:
    if isinstance(given, np.ndarray) and given.dtype.kind not in "OUT":
        return Cells(given)
    rows = _columns.to_list(given)
    return stacked(rows) or rows


def _layout(array: NDArray[Any], size: int | None) -> tuple[bool, tuple[int, ...]]:
    """Whether `array` is a single puzzle, and the shape of one."""
    sizes = SIZES if size is None else [size]
    fitting = [shape for it in sizes for shape in shapes_of(it)]
    is_single, is_batch = array.shape in fitting, array.shape[1:] in fitting
    if is_single and is_batch and array.shape == (16, 16):
        raise ValueError("an array of shape (16, 16) is one puzzle or 16 small ones; see box=")
    if not is_single and not is_batch:
        side = size or 9
        expected = f"(n, {side * side}) or (n, {side}, {side})"
        raise ValueError(f"an array of shape {array.shape}, expected {expected}")
    return is_single, array.shape if is_single else array.shape[1:]


def _flattened(array: NDArray[Any], width: int) -> NDArray[Any]:
    if array.dtype.kind not in "iu":
        raise ValueError(f"an array of {array.dtype}, expected integers or strings")
    dtype = np.uint8 if array.dtype == np.uint8 else np.int64
    # A masked cell is a blank.
    filled = array.filled(0) if isinstance(array, np.ma.MaskedArray) else array
    return np.require(filled, dtype, ["C", "A", "E"]).reshape(-1, max(width, 1))


def _texts(texts: list[Any]) -> list[str]:
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            hint = "; read the column with dtype=str" if isinstance(text, int) else ""
            raise ValueError(f"puzzle at index {index}: {text!r:.40} is not a string{hint}")
    return texts
