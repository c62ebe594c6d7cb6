"""`exact_cover`."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal, TypeAlias, overload

from . import _native
from ._batch import Engine, limited, settings, whole

Options: TypeAlias = Iterable[Iterable[Hashable]]
Primary: TypeAlias = Iterable[Hashable] | Mapping[Any, int | tuple[int, int]] | None


@overload
def exact_cover(
    options: Options,
    *,
    primary: Primary = ...,
    secondary: Iterable[Hashable] = ...,
    count: Literal[False] = ...,
    limit: int | None = ...,
    engine: Engine = ...,
    threads: int | None = ...,
) -> list[list[int]]: ...
@overload
def exact_cover(
    options: Options,
    *,
    primary: Primary = ...,
    secondary: Iterable[Hashable] = ...,
    count: Literal[True],
    limit: int | None = ...,
    engine: Engine = ...,
    threads: int | None = ...,
) -> int: ...
def exact_cover(
    options: Options,
    *,
    primary: Primary = None,
    secondary: Iterable[Hashable] = (),
    count: bool = False,
    limit: int | None = None,
    engine: Engine = "dlx",
    threads: int | None = None,
) -> list[list[int]] | int:
    """The solutions of an exact-cover problem, as indices of options; or their `count`.

    An option is a collection of items, which may be anything hashable. A solution has each
    `primary` item once; by default those are all that are not `secondary`. As a dict, `primary`
    gives each item a number of times, or (least, most). At most one option has a secondary item,
    unless all give it one colour: for that, write the option as a dict from items to colours or
    `None`.

    The search stops at `limit` solutions. Their order does not depend on `threads`.
    """
    rows = [_entries(index, option) for index, option in enumerate(options)]
    others = dict.fromkeys(secondary)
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
        problem.add_option(entries)
    search = _native.count_covers if count else _native.covers
    return search(problem, settings(engine, threads), limited(limit))


def _entries(index: int, option: Iterable[Hashable]) -> list[tuple[Hashable, Hashable]]:
    if isinstance(option, str):
        raise ValueError(f"option at index {index}: a string; split it into its items")
    return (
        list(option.items()) if isinstance(option, Mapping) else [(item, None) for item in option]
    )


def _bounds(item: Hashable, times: int | tuple[int, int]) -> tuple[int, int]:
    least, most = times if isinstance(times, tuple) else (times, times)
    return whole(f"a bound of {item!r}", least), whole(f"a bound of {item!r}", most)
