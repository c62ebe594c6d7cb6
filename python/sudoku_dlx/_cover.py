"""`exact_cover` and `cheapest_covers`."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._settings import Engine, limited, settings, whole

Options: TypeAlias = Iterable[Iterable[Hashable]]
Primary: TypeAlias = Iterable[Hashable] | Mapping[Any, int | tuple[int, int]] | None


@overload
def exact_cover(
    options: Options | None = ...,
    *,
    matrix: ArrayLike | None = ...,
    primary: Primary = ...,
    secondary: Iterable[Hashable] = ...,
    count: Literal[False] = ...,
    limit: int | None = ...,
    engine: Engine | None = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
) -> list[list[int]]: ...
@overload
def exact_cover(
    options: Options | None = ...,
    *,
    matrix: ArrayLike | None = ...,
    primary: Primary = ...,
    secondary: Iterable[Hashable] = ...,
    count: Literal[True],
    limit: int | None = ...,
    engine: Engine | None = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
) -> int: ...
def exact_cover(
    options: Options | None = None,
    *,
    matrix: ArrayLike | None = None,
    primary: Primary = None,
    secondary: Iterable[Hashable] = (),
    count: bool = False,
    limit: int | None = None,
    engine: Engine | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[list[int]] | int:
    """The solutions of an exact-cover problem, as indices of options; or their `count`.

    An option is a collection of items, which may be anything hashable. A solution has each
    `primary` item once; by default those are all that are not `secondary`. As a dict, `primary`
    gives each item a number of times, or (least, most). At most one option has a secondary item,
    unless all give it one colour: for that, write the option as a dict from items to colours or
    `None`.

    A `matrix` of 0 and 1, or a Boolean array, has a row for each option. Its items are the numbers
    of its columns, from 0. A row with no primary item is in no solution.

    The search stops at `limit` solutions. Their order does not depend on `threads`. With `limit=1`
    any solution will do, which can be very much faster.
    """
    problem, indices = _problem(options, matrix, primary, secondary, None)
    chosen = settings(engine=engine, threads=threads, timeout=timeout)
    if count:
        return _native.count_covers(problem, chosen, limited(limit))
    covers = _native.covers(problem, chosen, limited(limit))
    return covers if indices is None else [[indices[it] for it in cover] for cover in covers]


class Cover(NamedTuple):
    """A solution of `cheapest_covers`. It is not `proven` to be among them after a timeout."""

    cost: int
    options: list[int]
    proven: bool


def cheapest_covers(
    options: Options | None = None,
    *,
    costs: Iterable[SupportsIndex],
    matrix: ArrayLike | None = None,
    primary: Primary = None,
    secondary: Iterable[Hashable] = (),
    limit: int = 1,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[Cover]:
    """The `limit` solutions of least cost, cheapest first. The problem is as for `exact_cover`.

    `costs` has a whole number from 0 up for each option. After `timeout` seconds the best so far
    are returned, and are not `proven`. If there is none yet, `TimeoutError` is raised.
    """
    checked = [whole(f"the cost at index {index}", cost) for index, cost in enumerate(costs)]
    problem, indices = _problem(options, matrix, primary, secondary, checked)
    chosen = settings(threads=threads, timeout=timeout)
    found, proven = _native.cheapest_covers(problem, chosen, whole("limit", limit))
    return [
        Cover(cost, cover if indices is None else [indices[it] for it in cover], proven)
        for cost, cover in found
    ]


def _problem(
    options: Options | None,
    matrix: ArrayLike | None,
    primary: Primary,
    secondary: Iterable[Hashable],
    costs: list[int] | None,
) -> tuple[_native.Problem, list[int] | None]:
    """The problem and, for a matrix, the row of each option."""
    others = dict.fromkeys(secondary)
    if (options is None) == (matrix is None):
        raise ValueError("expected either options or matrix=")
    if isinstance(options, np.ndarray) and options.ndim == 2:
        if options.dtype == bool:
            options, matrix = None, options
        elif options.dtype.kind in "iuf" and np.isin(options, (0, 1)).all():
            warnings.warn(
                "the rows are read as lists of the items 0 and 1; see matrix=", stacklevel=3
            )
    if options is None:
        columns, ones = _ones(matrix)
        numbered = [
            (index, row) for index, row in enumerate(ones) if any(it not in others for it in row)
        ]
        indices, options = [index for index, _ in numbered], [row for _, row in numbered]
        if primary is None:
            primary = [column for column in range(columns) if column not in others]
    else:
        indices = None
    rows = [_entries(index, option) for index, option in enumerate(options)]
    written = len(rows) if indices is None else len(ones)
    if costs is not None and len(costs) != written:
        raise ValueError(f"{len(costs)} costs for {written} options")
    if primary is None:
        primary = dict.fromkeys((item for row in rows for item, _ in row if item not in others), 1)
    demands = primary.items() if isinstance(primary, Mapping) else ((item, 1) for item in primary)

    problem = _native.Problem()
    numbers: dict[Hashable, int] = {}
    for item, times in (*demands, *others.items()):
        if item in numbers:
            raise ValueError(f"item {item!r} is named twice")
        numbers[item] = len(numbers)
        problem.add_item(repr(item), None if times is None else _bounds(item, times))

    colours: dict[Hashable, int] = {}
    for index, row in enumerate(rows):
        entries = []
        for item, colour in row:
            if item not in numbers:
                raise ValueError(f"option at index {index}: {item!r} is not primary or secondary")
            entries.append(
                (
                    numbers[item],
                    None if colour is None else colours.setdefault(colour, len(colours)),
                )
            )
        place = index if indices is None else indices[index]
        problem.add_option(entries, 0 if costs is None else costs[place])
    return problem, indices


def _ones(matrix: Any) -> tuple[int, list[list[int]]]:
    """The number of columns, and for each row those that have a 1."""
    array = np.asarray(np.ma.filled(matrix.toarray() if hasattr(matrix, "toarray") else matrix, 0))
    if array.ndim != 2:
        raise ValueError(f"a matrix of shape {array.shape}, expected rows of one length")
    for row, column in np.argwhere((array != 0) & (array != 1))[:1]:
        raise ValueError(f"matrix[{row}, {column}] is {array[row, column]}, expected 0 or 1")
    return array.shape[1], [np.flatnonzero(row).tolist() for row in array]


def _entries(index: int, option: Iterable[Hashable]) -> list[tuple[Hashable, Hashable]]:
    if isinstance(option, str):
        raise ValueError(f"option at index {index}: a string; split it into its items")
    return (
        list(option.items()) if isinstance(option, Mapping) else [(item, None) for item in option]
    )


def _bounds(item: Hashable, times: int | tuple[int, int]) -> tuple[int, int]:
    least, most = times if isinstance(times, tuple) else (times, times)
    return whole(f"a bound of {item!r}", least), whole(f"a bound of {item!r}", most)
