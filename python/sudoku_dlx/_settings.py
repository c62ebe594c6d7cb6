"""The keywords that all calls share."""

import operator
from collections.abc import Iterable
from typing import Literal, SupportsIndex, TypeAlias, TypedDict

from . import _native

Engine: TypeAlias = Literal["dlx", "simd", "dlx-plain", "backtrack"]
Errors: TypeAlias = Literal["raise", "coerce"]

_MOST_THREADS = 4096


class Options(TypedDict, total=False):
    """The keywords of `settings`, for type checkers."""

    engine: Engine | None
    threads: int | None
    timeout: float | None
    errors: Errors
    box: tuple[int, int] | None
    rules: str | Iterable[str]
    regions: str | None
    symbols: str | None


def whole(name: str, number: SupportsIndex, least: int = 0, most: int = 2**64 - 1) -> int:
    if not least <= (value := operator.index(number)) <= most:
        raise ValueError(f"{name} is {value}, expected {least} to {most}")
    return value


def limited(limit: int | None) -> int | None:
    return None if limit is None else whole("limit", limit)


def settings(
    *,
    engine: Engine | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    errors: Errors = "raise",
    box: tuple[int, int] | None = None,
    rules: str | Iterable[str] = (),
    regions: str | None = None,
    symbols: str | None = None,
    method: str = "auto",
) -> _native.Settings:
    if errors not in ("raise", "coerce"):
        raise ValueError(f"errors is {errors!r}, expected 'raise' or 'coerce'")
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout is {timeout}, expected a number of seconds above 0")
    if box is not None and (isinstance(box, str) or len(box) != 2):
        raise ValueError(f"box is {box!r}, expected rows and columns, such as (2, 3)")
    return _native.Settings(
        (
            engine,
            method,
            0 if threads is None else whole("threads", threads, 1, _MOST_THREADS),
            timeout,
        ),
        errors == "coerce",
        None if box is None else (whole("box", box[0]), whole("box", box[1])),
        rules.replace(",", " ").split() if isinstance(rules, str) else list(rules),
        regions,
        symbols,
    )


DEFAULT = settings()
