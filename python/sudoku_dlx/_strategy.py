"""`rate`, `explain`, `hint` and `candidates`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._batch import Batch, Column, Digits, Misses, Puzzles
from ._columns import Schema
from ._settings import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Difficulty:
    """How hard a puzzle is on the scale of Sudoku Explainer. Only a unique one has figures."""

    status: str
    """`"unique"`, `"multiple"` or `"none"`."""
    rating: float | None = None
    beyond: bool = False
    """Whether all techniques stall, so that `rating` is only the lower bound 9.5."""
    level: str | None = None
    hardest: str | None = None
    ep: float | None = None
    """The highest rating up to the first placement."""
    ed: float | None = None
    """The rating of the first step."""
    techniques: dict[str, int] = field(default_factory=dict)
    """The number of steps by each technique that was used."""


@dataclass(frozen=True)
class Step:
    """One step of a solve. A candidate is (row, column, digit), each from 1."""

    technique: str
    rating: float
    place: list[tuple[int, int, int]]
    eliminate: list[tuple[int, int, int]]
    text: str


@dataclass(frozen=True)
class Explanation:
    """The steps that solve a puzzle. Only a unique one has any."""

    status: str
    """`"unique"`, `"multiple"` or `"none"`; or `"stalled"` if trials were switched off."""
    steps: list[Step]
    mistakes: list[str] = field(default_factory=list)
    """For a hint with the status `"wrong"`, where the position has left its original."""


_DIFFICULTY: Schema = {
    "status": str,
    "rating": float,
    "beyond": bool,
    "level": str,
    "hardest": str,
    "ep": float,
    "ed": float,
    "techniques": dict.fromkeys(_native.technique_names(), int),
}
_STEP: Schema = {
    "technique": str,
    "rating": float,
    "place": [[int]],
    "eliminate": [[int]],
    "text": str,
}
_EXPLANATION: Schema = {"status": str, "steps": [_STEP], "mistakes": [str]}


@overload
def rate(puzzles: str, *, nested: bool = ..., **options: Unpack[Options]) -> Difficulty: ...
@overload
def rate(puzzles: Column, *, nested: bool = ..., **options: Unpack[Options]) -> Any: ...
@overload
def rate(puzzles: Digits, *, nested: bool = ..., **options: Unpack[Options]) -> Any: ...
@overload
def rate(
    puzzles: Iterable[str], *, nested: bool = ..., **options: Unpack[Options]
) -> list[Difficulty]: ...
@overload
def rate(puzzles: Puzzles, *, nested: bool = ..., **options: Unpack[Options]) -> Any: ...
def rate(puzzles: Puzzles, *, nested: bool = False, **options: Unpack[Options]) -> Any:
    """The `Difficulty` of each puzzle. With `nested` none is `beyond`, but some take seconds."""
    batch = Batch(puzzles, options)
    rated, misses = _native.rate(batch.puzzles, batch.settings, bool(nested))
    difficulties = [
        Difficulty(status, *it[:6], dict(it[6])) if it else Difficulty(status)
        for status, it in (answer or ("", None) for answer in rated)
    ]
    return batch.answers(difficulties, misses, Difficulty, schema=_DIFFICULTY)


def _names(techniques: str | Iterable[str], nested: bool = False) -> str:
    names = techniques if isinstance(techniques, str) else ",".join(techniques)
    return f"{names},nested-chain" if nested else names


def _explanations(batch: Batch, told: list[Any], misses: Misses) -> Any:
    explanations = [
        it and Explanation(it[0], [Step(*step) for step in it[1]], it[2]) for it in told
    ]
    return batch.answers(
        explanations, misses, lambda status: Explanation(status, []), schema=_EXPLANATION
    )


@overload
def explain(
    puzzles: str,
    *,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> Explanation: ...
@overload
def explain(
    puzzles: Column,
    *,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> Any: ...
@overload
def explain(
    puzzles: Digits,
    *,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> Any: ...
@overload
def explain(
    puzzles: Iterable[str],
    *,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> list[Explanation]: ...
@overload
def explain(
    puzzles: Puzzles,
    *,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> Any: ...
def explain(
    puzzles: Puzzles,
    *,
    techniques: str | Iterable[str] = "all",
    nested: bool = False,
    **options: Unpack[Options],
) -> Any:
    """The `Explanation` of each puzzle. `techniques` are as for the command's `--techniques`."""
    batch = Batch(puzzles, options)
    return _explanations(
        batch, *_native.explain(batch.puzzles, batch.settings, _names(techniques, nested))
    )


@overload
def hint(
    puzzles: str,
    *,
    original: Puzzles | None = ...,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> Explanation: ...
@overload
def hint(
    puzzles: Column,
    *,
    original: Puzzles | None = ...,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> Any: ...
@overload
def hint(
    puzzles: Digits,
    *,
    original: Puzzles | None = ...,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> Any: ...
@overload
def hint(
    puzzles: Iterable[str],
    *,
    original: Puzzles | None = ...,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> list[Explanation]: ...
@overload
def hint(
    puzzles: Puzzles,
    *,
    original: Puzzles | None = ...,
    techniques: str | Iterable[str] = ...,
    nested: bool = ...,
    **options: Unpack[Options],
) -> Any: ...
def hint(
    puzzles: Puzzles,
    *,
    original: Puzzles | None = None,
    techniques: str | Iterable[str] = "all",
    nested: bool = False,
    **options: Unpack[Options],
) -> Any:
    """For each part-played position, the `Explanation` up to the next placement.

    With the one `original` that they were played from, wrong entries are named instead.
    """
    batch = Batch(puzzles, options)
    start = None if original is None else Batch(original, {}).puzzles
    told = _native.hint(batch.puzzles, batch.settings, _names(techniques, nested), start)
    return _explanations(batch, *told)


@overload
def candidates(
    puzzles: str,
    *,
    exact: bool = ...,
    techniques: str | Iterable[str] = ...,
    **options: Unpack[Options],
) -> str | None: ...
@overload
def candidates(
    puzzles: Column,
    *,
    exact: bool = ...,
    techniques: str | Iterable[str] = ...,
    **options: Unpack[Options],
) -> Any: ...
@overload
def candidates(
    puzzles: Digits,
    *,
    exact: bool = ...,
    techniques: str | Iterable[str] = ...,
    **options: Unpack[Options],
) -> Any: ...
@overload
def candidates(
    puzzles: Iterable[str],
    *,
    exact: bool = ...,
    techniques: str | Iterable[str] = ...,
    **options: Unpack[Options],
) -> list[str | None]: ...
@overload
def candidates(
    puzzles: Puzzles,
    *,
    exact: bool = ...,
    techniques: str | Iterable[str] = ...,
    **options: Unpack[Options],
) -> Any: ...
def candidates(
    puzzles: Puzzles,
    *,
    exact: bool = False,
    techniques: str | Iterable[str] = "all",
    **options: Unpack[Options],
) -> Any:
    """The 729 pencil marks that `techniques` leave, or with `exact` those that are in a solution.

    A puzzle without a solution gives `None`.
    """
    batch = Batch(puzzles, options)
    allowed = None if exact else _names(techniques)
    return batch.answers(*_native.candidates(batch.puzzles, batch.settings, allowed))
