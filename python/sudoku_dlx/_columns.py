"""The columns of pandas, Polars and Arrow. None of them is imported unless the caller has."""

import sys
from typing import Any, TypeAlias

import numpy as np

# The type of a column, whatever values a batch has: a Python type, `[item]` or `{name: field}`.
Schema: TypeAlias = "type | list[Schema] | dict[str, Schema]"


class WideInteger:
    """In a schema, a count that may be beyond 64 bits."""


def _is(thing: object, package: str, *kinds: str) -> bool:
    module = sys.modules.get(package)
    return module is not None and isinstance(thing, tuple(getattr(module, it) for it in kinds))


def to_list(column: Any) -> list[Any]:
    if type(column) is list:
        return column
    if (
        _is(column, "pandas", "DataFrame")
        or _is(column, "polars", "DataFrame")
        or _is(column, "pyarrow", "Table")
    ):
        raise ValueError("a table is not a batch; pass its column of puzzles, or .to_numpy()")
    method = next((it for it in ("to_pylist", "to_list", "tolist") if hasattr(column, it)), None)
    return list(getattr(column, method)() if method else column)


def list_depth(column: Any) -> int:
    """How deep the lists are in the type of a column of Polars or Arrow. Any other has none."""
    kind, depth = getattr(column, "type", None) or getattr(column, "dtype", None), 0
    while (kind := getattr(kind, "inner", None) or _item_of(kind)) is not None:
        depth += 1
    return depth


def _item_of(kind: Any) -> Any:
    return kind.value_type if hasattr(kind, "value_field") else None


def like(
    given: Any, values: list[Any], dtype: type | None, copies: int | None, schema: Schema
) -> Any:
    """`values` as a column of the kind of `given`, which has one row for `copies` of them."""
    if type(given) is list:
        return values
    if _is(given, "pandas", "Series"):
        index = given.index.repeat(copies) if copies else given.index
        return sys.modules["pandas"].Series(values, index, dtype or object)
    # Counts are objects only if some are beyond 64 bits.
    schema = WideInteger if dtype is object else int if dtype is np.int64 else schema
    if _is(given, "polars", "Series"):
        polars = sys.modules["polars"]
        kinds = {str: polars.String, int: polars.Int64, float: polars.Float64, bool: polars.Boolean}
        kind = _typed(schema, {**kinds, WideInteger: polars.Int128}, polars.List, polars.Struct)
        return polars.Series(given.name, _plain(values, [schema]), kind)
    if _is(given, "pyarrow", "Array", "ChunkedArray"):
        arrow = sys.modules["pyarrow"]
        kinds = {
            str: arrow.string(),
            int: arrow.int64(),
            float: arrow.float64(),
            bool: arrow.bool_(),
        }
        kind = _typed(
            schema, {**kinds, WideInteger: arrow.decimal128(38)}, arrow.list_, arrow.struct
        )
        array = arrow.array(_plain(values, [schema]), kind)
        return arrow.chunked_array([array]) if isinstance(given, arrow.ChunkedArray) else array
    return values


def _typed(schema: Schema, kinds: dict[type, Any], listed: Any, struct: Any) -> Any:
    """`schema` in the types of a library."""
    if isinstance(schema, dict):
        return struct({name: _typed(it, kinds, listed, struct) for name, it in schema.items()})
    if isinstance(schema, list):
        return listed(_typed(schema[0], kinds, listed, struct))
    return kinds[schema]


def _plain(value: Any, schema: Schema) -> Any:
    """`value` in lists and dicts alone. What a dict of counts lacks is 0."""
    if value is None or isinstance(schema, type):
        return value
    if isinstance(schema, list):
        is_flat = isinstance(schema[0], type)
        return list(value) if is_flat else [_plain(it, schema[0]) for it in value]
    if isinstance(value, dict):
        return dict.fromkeys(schema, 0) | value
    return {name: _plain(getattr(value, name), it) for name, it in schema.items()}
