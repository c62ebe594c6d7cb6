"""`read`."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from . import _native
from ._batch import Batch
from ._settings import Options, settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def read(
    path: str | PathLike[str],
    *,
    column: str | None = ...,
    encoding: str | None = ...,
    ignore: str | Iterable[str] = ...,
    pair: bool = ...,
    records: Literal[False] = ...,
    **options: Unpack[Options],
) -> list[str]: ...
@overload
def read(
    path: str | PathLike[str],
    *,
    column: str | None = ...,
    encoding: str | None = ...,
    ignore: str | Iterable[str] = ...,
    pair: bool = ...,
    records: Literal[True],
    **options: Unpack[Options],
) -> list[dict[str, Any]]: ...
def read(
    path: str | PathLike[str],
    *,
    column: str | None = None,
    encoding: str | None = None,
    ignore: str | Iterable[str] = (),
    pair: bool = False,
    records: bool = False,
    **options: Unpack[Options],
) -> list[Any]:
    """The puzzles of a file: in any form that the command reads, or `.npy`.

    `column` names the one that holds them, where that is in doubt, and `encoding` is a
    WHATWG label. With `pair`, a full grid below a puzzle is its solution and is left out.

    A record with a rule that is not applied is refused as a malformed one is. `ignore` names the
    rules, keys or columns to leave out.

    With `records`, each is a dict: the `puzzle`, the other columns under their names, and any
    `solution` that stands beside it without a name.

    A malformed record raises `ValueError` with the file, the line and the cause, or with
    `errors="coerce"` is `None`. What the command would note or warn of is a `UserWarning`.
    """
    others: list[dict[str, Any]]
    if Path(path).suffix.lower() == ".npy":
        puzzles = _lines(path, np.load(path, allow_pickle=False), options)
        others = [{}] * len(puzzles)
    else:
        source = {
            "path": path,
            "column": column,
            "encoding": encoding,
            "ignore": ignore.split(",") if isinstance(ignore, str) else list(ignore),
            "pair": pair,
            "records": records,
        }
        puzzles, rests, messages = _native.read(source, settings(**options))
        for message in messages:
            warnings.warn(message, stacklevel=2)
        others = [_fields(*rest) for rest in rests]
    if not records:
        return puzzles
    return [
        {
            "puzzle": puzzle,
            **{"input_puzzle" if name == "puzzle" else name: value for name, value in rest.items()},
        }
        for puzzle, rest in zip(puzzles, others, strict=True)
    ]


def _fields(solution: str | None, fields: list[tuple[str, str, bool]]) -> dict[str, Any]:
    named = {name: json.loads(value) if is_json else value for name, value, is_json in fields}
    # In a table or in JSON, the solution is among the fields.
    if solution is None or named.keys() - {"label"}:
        return named
    return (
        {"solution": solution}
        if named.get("label") == solution
        else {**named, "solution": solution}
    )


def _lines(path: str | PathLike[str], puzzles: Any, options: Options) -> list[str | None]:
    try:
        batch = Batch(puzzles, options)
        return _native.lines(batch.puzzles, batch.settings)[0]
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
