"""From whatever holds the puzzles to a batch, and from the answers back to that form."""

import operator
import sys
from collections.abc import Iterable
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Engine: TypeAlias = Literal["dlx", "simd", "dlx-plain", "backtrack"]
Digits: TypeAlias = NDArray[np.integer[Any]]

_MOST_THREADS = 4096


class Column(Protocol):
    """A pandas column, told by its shape so that typing needs no pandas."""

    @property
    def iloc(self) -> Any: ...


Puzzles: TypeAlias = str | Iterable[str] | Digits | Column


def whole(name: str, number: int, least: int = 0, most: int = 2**64 - 1) -> int:
    if not least <= operator.index(number) <= most:
        raise ValueError(f"{name} is {number}, expected {least} to {most}")
    return number


def limited(limit: int | None) -> int | None:
    return None if limit is None else whole("limit", limit)


def settings(engine: str, threads: int | None, *, is_brief: bool = False) -> tuple[str, int]:
    """Brief work is not worth starting a thread for each core."""
    if threads is None:
        return engine, int(is_brief)
    return engine, whole("threads", threads, 1, _MOST_THREADS)


class Batch:
    """The puzzles of one call."""

    def __init__(self, puzzles: Any) -> None:
        self._given = puzzles
        self.puzzles: list[str] | NDArray[Any]
        if isinstance(puzzles, np.ndarray) and puzzles.dtype.kind not in "OUT":
            self.is_single = puzzles.shape in ((81,), (9, 9))
            self.puzzles = _cells(puzzles, self.is_single)
        elif _is_pandas(puzzles, "DataFrame"):
            raise ValueError("a table is not a batch; pass its column of puzzles, or .to_numpy()")
        else:
            self.is_single = isinstance(puzzles, str)
            self.puzzles = [puzzles] if self.is_single else _texts(puzzles)

    def answers(self, answers: list[Any], dtype: type | None = None) -> Any:
        """The answers in the form of the puzzles. For an array, they make one if given a dtype."""
        if self.is_single:
            return answers[0]
        if _is_pandas(self._given, "Series"):
            return sys.modules["pandas"].Series(answers, self._given.index, dtype or object)
        if isinstance(self._given, np.ndarray) and dtype:
            return np.array(answers, dtype)
        return answers

    def grids(self, grids: list[Any] | NDArray[Any]) -> Any:
        """As `answers`, for cells or strings."""
        return (
            grids.reshape(self._given.shape)
            if isinstance(grids, np.ndarray)
            else self.answers(grids)
        )


def _is_pandas(thing: object, kind: str) -> bool:
    return "pandas" in sys.modules and isinstance(thing, getattr(sys.modules["pandas"], kind))


def _cells(array: NDArray[Any], is_single: bool) -> NDArray[Any]:
    if array.dtype.kind not in "iu":
        raise ValueError(f"an array of {array.dtype}, expected integers or strings")
    if not is_single and array.shape[1:] not in ((81,), (9, 9)):
        raise ValueError(f"an array of shape {array.shape}, expected (n, 81) or (n, 9, 9)")
    dtype = np.uint8 if array.dtype == np.uint8 else np.int64
    return np.require(array, dtype, ["C", "A", "E"]).reshape(-1)


def _texts(puzzles: Any) -> list[str]:
    texts = puzzles.tolist() if hasattr(puzzles, "tolist") else list(puzzles)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            hint = "; read the column with dtype=str" if isinstance(text, int) else ""
            raise ValueError(f"puzzle at index {index}: {text!r:.40} is not a string{hint}")
    return list(texts)
