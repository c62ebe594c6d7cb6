"""`generate`, `canonical`, `minimize`, `shuffle`, `vary` and `automorphisms`."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch, Column, Digits, Puzzles
from ._settings import DEFAULT, Options, settings, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    level: str | None = None,
    rating: tuple[float, float] | str | None = None,
    needs: str | None = None,
    clues: tuple[int, int] | int | None = None,
    symmetry: str = "none",
    method: str = "remove",
    minimal: bool | None = None,
    pattern: str | None = None,
    **options: Unpack[Options],
) -> list[str]:
    """`n` puzzles that each have one solution, no two of them equivalent.

    The arguments are the flags of the command, and a seed gives the same puzzles as there, on any
    engine. Ranges include both ends. An impossible request raises `ValueError`.
    """
    clues = (clues, clues) if isinstance(clues, int | np.integer) else clues
    aim: dict[str, object] = {
        "level": level,
        "rating": rating
        if rating is None or isinstance(rating, str)
        else f"{rating[0]}..{rating[1]}",
        "needs": needs,
        "clues": None if clues is None else tuple(whole("clues", count) for count in clues),
        "symmetry": symmetry,
        "method": method,
        "minimal": None if minimal is None else bool(minimal),
        "pattern": pattern,
    }
    return _native.generate(whole("n", n), _seed(seed), aim, settings(**options))


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed)


@overload
def canonical(puzzles: str, *, by: Literal["puzzle"] = ..., **options: Unpack[Options]) -> str: ...
@overload
def canonical(puzzles: Column, *, by: str = ..., **options: Unpack[Options]) -> Any: ...
@overload
def canonical(
    puzzles: Digits, *, by: str = ..., **options: Unpack[Options]
) -> NDArray[np.uint8]: ...
@overload
def canonical(
    puzzles: Iterable[str], *, by: Literal["puzzle"] = ..., **options: Unpack[Options]
) -> list[str]: ...
@overload
def canonical(puzzles: Puzzles, *, by: str = ..., **options: Unpack[Options]) -> Any: ...
def canonical(puzzles: Puzzles, *, by: str = "puzzle", **options: Unpack[Options]) -> Any:
    """The smallest equivalent of each puzzle. Equivalent puzzles, and only those, have the same.

    With `by="solution"` it is the smallest of those with the smallest solution. A puzzle that is
    not unique then gives `None`, or in an array all zeros.
    """
    if by not in ("puzzle", "solution"):
        raise ValueError(f"by is {by!r}, expected 'puzzle' or 'solution'")
    batch = Batch(puzzles, options)
    grids, misses = _native.canonical(batch.puzzles, batch.settings, by == "solution")
    return batch.grids(grids, misses=misses if by == "puzzle" else None)


def automorphisms(puzzles: Puzzles, **options: Unpack[Options]) -> Any:
    """How many rearrangements give each puzzle back, up to a renaming of the digits."""
    batch = Batch(puzzles, options)
    counts, misses = _native.automorphisms(batch.puzzles, batch.settings)
    return batch.answers(counts, misses, lambda _: -1, np.int64)


def vary(
    puzzles: Puzzles,
    *,
    remove: int = 1,
    add: int = 1,
    minimal: bool = False,
    **options: Unpack[Options],
) -> Any:
    """For each puzzle, the list of the unique ones with `remove` clues out and then `add` put in.

    They are strings, in the order of the command. With `minimal`, no clue of them can go.
    """
    batch = Batch(puzzles, options)
    counts = whole("remove", remove, 0, 81), whole("add", add, 0, 81)
    lists, misses = _native.vary(batch.puzzles, batch.settings, *counts, bool(minimal))
    return batch.answers(lists, misses, lambda _: None, schema=[str])


@overload
def minimize(puzzles: str, *, seed: int = ..., **options: Unpack[Options]) -> str | None: ...
@overload
def minimize(puzzles: Column, *, seed: int = ..., **options: Unpack[Options]) -> Any: ...
@overload
def minimize(
    puzzles: Digits, *, seed: int = ..., **options: Unpack[Options]
) -> NDArray[np.uint8]: ...
@overload
def minimize(
    puzzles: Iterable[str], *, seed: int = ..., **options: Unpack[Options]
) -> list[str | None]: ...
@overload
def minimize(puzzles: Puzzles, *, seed: int = ..., **options: Unpack[Options]) -> Any: ...
def minimize(puzzles: Puzzles, *, seed: int = 1, **options: Unpack[Options]) -> Any:
    """For each puzzle, one with the same solution of which no clue can go.

    A puzzle that is not unique gives `None`, or in an array all zeros.
    """
    batch = Batch(puzzles, options)
    return batch.grids(_native.minimize(batch.puzzles, batch.settings, whole("seed", seed))[0])


@overload
def shuffle(
    puzzles: Puzzles,
    solutions: None = ...,
    *,
    copies: int | None = ...,
    seed: int | None = ...,
    **options: Unpack[Options],
) -> Any: ...
@overload
def shuffle(
    puzzles: Puzzles,
    solutions: Puzzles,
    *,
    copies: int | None = ...,
    seed: int | None = ...,
    **options: Unpack[Options],
) -> tuple[Any, Any]: ...
def shuffle(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    copies: int | None = None,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Any:
    """A random equivalent of each puzzle, or `copies` of them one after the other.

    With `solutions` it is a pair: the puzzles, and their solutions changed to match, both in the
    form of `puzzles`. A seed gives what the command makes of a file with one puzzle on each line.
    """
    if type(puzzles) is str and solutions is None and copies is None and not options:
        return _native.shuffle([puzzles], DEFAULT, None, _seed(seed), 1)[0][0]
    batch = Batch(puzzles, options)
    is_strict = not batch.settings.coerces
    claims = None if solutions is None else batch.beside(solutions, is_strict=is_strict)
    copies = None if copies is None else whole("copies", copies, 1, 2**32 - 1)
    grids, misses = _native.shuffle(batch.puzzles, batch.settings, claims, _seed(seed), copies or 1)
    if claims is None:
        return batch.grids(grids, copies, misses)
    if isinstance(grids, np.ndarray):
        grids = grids.reshape(-1, *batch.shape)
    return batch.grids(grids[0::2].copy(), copies, misses), batch.grids(grids[1::2].copy(), copies)
