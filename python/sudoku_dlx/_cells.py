"""Lists of cells, as Python and the libraries of data frames nest them, made into one array."""

import math
from collections import Counter
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

SIZES = range(4, 26)
_NULL_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")
MISSING = "a missing value"


class Cells(NamedTuple):
    array: NDArray[Any]
    faults: list[str | None] | None = None
    """What is wrong with each puzzle, or `None`. A puzzle with a fault is all -1 in `array`."""

    def refuse_faults(self, role: str, *, may_be_missing: bool = False) -> None:
        for index, fault in enumerate(self.faults or ()):
            if fault and not (may_be_missing and fault == MISSING):
                raise ValueError(f"{role} at index {index}: {fault}")


def is_null(thing: object) -> bool:
    if isinstance(thing, float | np.floating | Decimal):
        return math.isnan(thing)
    is_null_of_arrow = getattr(thing, "is_valid", True) is False
    return is_null_of_arrow or type(thing).__name__ in _NULL_TYPES


def shapes_of(size: int) -> list[tuple[int, ...]]:
    return [(size, size), (size * size,)]


def _is_list(thing: object) -> bool:
    return isinstance(thing, list | tuple) or (isinstance(thing, np.ndarray) and thing.ndim > 0)


def stacked(rows: list[Any]) -> Cells | None:
    """`rows` as an array, if they are the cells of one puzzle or are puzzles as cells."""
    first = next((row for row in rows if not is_null(row)), None)
    if isinstance(first, int | np.integer) and first < 100 and math.isqrt(len(rows)) in SIZES:
        return _lone(rows, (len(rows),))
    if first is None or not _is_list(first):
        return None
    try:
        if (array := np.array(rows)).dtype.kind in "iu":
            return Cells(array)
    except ValueError:
        pass
    is_square = all(_is_list(row) and len(row) == len(rows) for row in rows)
    # 16 rows of 16 may also be 16 small puzzles.
    if is_square and len(rows) in SIZES and len(rows) != 16 and not _is_list(first[0]):
        return _lone(rows, (len(rows), len(rows)))
    return _row_by_row(rows)


def _malformed(shape: tuple[int, ...]) -> NDArray[np.int64]:
    """No board has the digit -1."""
    return np.full(shape, -1, np.int64)


def _lone(puzzle: list[Any], shape: tuple[int, ...]) -> Cells:
    digits = _digits(puzzle)
    return Cells(_malformed(shape), [digits]) if isinstance(digits, str) else Cells(digits)


def _row_by_row(rows: list[Any]) -> Cells:
    read = [_digits(row) for row in rows]
    shapes = Counter(it.shape for it in read if not isinstance(it, str))
    boards = {shape for size in SIZES for shape in shapes_of(size)}
    usual = max(shapes, key=lambda it: (it in boards, shapes[it]), default=(81,))
    array = _malformed((len(rows), *usual))
    faults: list[str | None] = [None] * len(rows)
    for index, it in enumerate(read):
        if isinstance(it, str):
            faults[index] = it
        elif it.shape != usual:
            faults[index] = f"a shape of {it.shape}, expected {usual}"
        else:
            array[index] = it
    return Cells(array, faults)


def _digits(puzzle: Any) -> NDArray[Any] | str:
    """The cells of one puzzle as integers, or what is wrong with them."""
    if not _is_list(puzzle):
        return MISSING if is_null(puzzle) else f"{puzzle!r:.40} is not a list of cells"
    try:
        # pyarrow makes a puzzle an array of arrays, which NumPy stacks only from a list.
        cells = np.array(list(puzzle))
        if cells.dtype == object:
            numbers = [math.nan if is_null(it) else it for it in cells.flat]
            cells = np.array(numbers).reshape(cells.shape)
    except ValueError:
        return "its rows differ in length"
    if cells.dtype.kind in "iu":
        return cells
    if cells.dtype.kind != "f":
        return f"cells of {cells.dtype}, expected integers"
    # One null cell makes pandas turn all cells of a column into floats.
    nulls = np.isnan(cells)
    if nulls.all():
        return MISSING
    if nulls.any() and (cells == 0).any():
        return "a null cell, where blanks are 0"
    cells = np.where(nulls, 0, cells)
    is_digit = np.isin(cells, range(SIZES.stop))
    return cells.astype(np.int64) if is_digit.all() else f"{cells[~is_digit][0]} is no digit"
