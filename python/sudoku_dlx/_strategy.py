"""`rate` and `explain`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, overload

from . import _native
from ._batch import Batch, Column, Digits, Engine, Puzzles, settings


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


@overload
def rate(puzzles: str, *, engine: Engine = ..., threads: int | None = ...) -> Difficulty: ...
@overload
def rate(puzzles: Column, *, engine: Engine = ..., threads: int | None = ...) -> Any: ...
@overload
def rate(puzzles: Digits, *, engine: Engine = ..., threads: int | None = ...) -> Any: ...
@overload
def rate(
    puzzles: Iterable[str], *, engine: Engine = ..., threads: int | None = ...
) -> list[Difficulty]: ...
def rate(puzzles: Puzzles, *, engine: Engine = "dlx", threads: int | None = None) -> Any:
    """The `Difficulty` of each puzzle."""
    batch = Batch(puzzles)
    rated = _native.rate(batch.puzzles, settings(engine, threads, is_brief=batch.is_single))
    return batch.answers(
        [
            Difficulty(status, *it[:6], dict(it[6])) if it else Difficulty(status)
            for status, it in rated
        ]
    )


@overload
def explain(
    puzzles: str,
    *,
    techniques: str | Iterable[str] = ...,
    engine: Engine = ...,
    threads: int | None = ...,
) -> Explanation: ...
@overload
def explain(
    puzzles: Column,
    *,
    techniques: str | Iterable[str] = ...,
    engine: Engine = ...,
    threads: int | None = ...,
) -> Any: ...
@overload
def explain(
    puzzles: Digits,
    *,
    techniques: str | Iterable[str] = ...,
    engine: Engine = ...,
    threads: int | None = ...,
) -> Any: ...
@overload
def explain(
    puzzles: Iterable[str],
    *,
    techniques: str | Iterable[str] = ...,
    engine: Engine = ...,
    threads: int | None = ...,
) -> list[Explanation]: ...
def explain(
    puzzles: Puzzles,
    *,
    techniques: str | Iterable[str] = "all",
    engine: Engine = "dlx",
    threads: int | None = None,
) -> Any:
    """The `Explanation` of each puzzle. `techniques` are as for the command's `--techniques`."""
    batch = Batch(puzzles)
    names = techniques if isinstance(techniques, str) else ",".join(techniques)
    explanations = []
    for status, it in _native.explain(
        batch.puzzles, settings(engine, threads, is_brief=batch.is_single), names
    ):
        has_stalled, steps = it or (False, [])
        explanations.append(
            Explanation("stalled" if has_stalled else status, [Step(*step) for step in steps])
        )
    return batch.answers(explanations)
