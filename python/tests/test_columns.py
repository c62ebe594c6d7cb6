"""Columns with lists and nulls, and answers that can be written to Parquet."""

import dataclasses
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sudoku_dlx as sd

PUZZLES = sd.read(Path(__file__).parents[2] / "puzzles" / "minimal.txt")[:3]
SOLUTIONS = sd.solve(PUZZLES)
KINDS = [list, pd.Series, pl.Series, pa.array, lambda rows: pa.array(rows).to_pandas()]


def flat(line, blank=0):
    return [blank if cell == "." else int(cell) for cell in line]


def square(line, blank=0):
    return [flat(line[start : start + 9], blank) for start in range(0, 81, 9)]


def listed(column):
    return column.to_pylist() if isinstance(column, pa.Array) else list(column)


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.mark.parametrize("shaped", [flat, square])
def test_a_column_of_lists_may_have_null_rows(kind, shaped):
    assert listed(sd.check(kind([shaped(it) for it in PUZZLES]))) == ["unique"] * 3
    column = kind([None, None, shaped(PUZZLES[0]), None])
    assert listed(sd.check(column, errors="coerce")) == ["invalid", "invalid", "unique", "invalid"]
    with pytest.raises(ValueError, match="index 0: a missing value"):
        sd.check(column)


@pytest.mark.parametrize("shaped", [flat, square])
def test_a_null_cell_is_a_blank_unless_zeros_are(kind, shaped):
    holed = np.array(shaped(PUZZLES[1]), object)
    holed.flat[40] = None
    column = kind([shaped(PUZZLES[0]), holed.tolist(), shaped(PUZZLES[2], None)])
    assert listed(sd.check(column, errors="coerce")) == ["unique", "invalid", "unique"]
    with pytest.raises(ValueError, match="index 1: a null cell"):
        sd.check(column)
    assert sd.solve(shaped(PUZZLES[0], None)) == shaped(SOLUTIONS[0])


def test_cells_that_are_no_digits_are_malformed():
    good = flat(PUZZLES[0])
    rows = [[], [], [2.5, *good[1:]], ["1", *good[1:]], [2**70, *good[1:]], [np.inf] * 81, 7, good]
    assert sd.check(rows, errors="coerce") == ["invalid"] * 7 + ["unique"]


@pytest.mark.parametrize("shaped", [str, flat, square])
def test_a_null_prediction_is_missing(kind, shaped):
    predictions = kind([None, shaped(SOLUTIONS[1]), shaped(SOLUTIONS[1])])
    assert sd.score(PUZZLES, predictions).status.tolist() == ["missing", "correct", "wrong"]
    assert sd.check(PUZZLES, predictions) == ["unique", "unique", "wrong"]


def test_every_kind_of_null_is_missing():
    nulls = [np.float64("nan"), np.float32("nan"), pd.NA]
    assert sd.score(PUZZLES[0], pa.scalar(None, pa.string())).status.tolist() == ["missing"]
    for predictions in (nulls, np.full(3, np.nan), np.ma.masked_all((3, 81), int)):
        assert sd.score(PUZZLES, predictions).status.tolist() == ["missing"] * 3
    assert sd.score(PUZZLES[0], np.nan).status.tolist() == ["missing"]


@pytest.mark.parametrize("function", [sd.rate, sd.explain, sd.hint, sd.solve, sd.vary])
def test_the_type_of_a_column_does_not_depend_on_the_batch(function, tmp_path):
    batches = [PUZZLES[:1], [SOLUTIONS[0][:80], "55" + "." * 79], []]
    arrays = [function(pa.array(it, pa.string()), errors="coerce") for it in batches]
    pq.write_table(pa.table({"answer": pa.chunked_array(arrays)}), tmp_path / "arrow")
    columns = [function(pl.Series("answer", it, pl.String), errors="coerce") for it in batches]
    pl.concat(columns).to_frame().write_parquet(tmp_path / "polars")
    assert pl.read_parquet(tmp_path / "arrow").equals(pl.read_parquet(tmp_path / "polars"))


def test_a_struct_has_what_its_record_has():
    difficulty = dataclasses.asdict(sd.rate(PUZZLES[0]))
    row = sd.rate(pl.Series(PUZZLES))[0]
    row["techniques"] = {name: uses for name, uses in row["techniques"].items() if uses}
    assert row == difficulty
    step = sd.hint(pa.array(PUZZLES))[0].as_py()["steps"][-1]
    assert step["place"] == [list(sd.hint(PUZZLES[0]).steps[-1].place[0])]


def test_a_missing_grid_is_null_among_lists_and_the_empty_grid_is_not(kind):
    column = kind([None, [0] * 81, flat("55" + "." * 79)])
    assert [it is None for it in listed(sd.solve(column, errors="coerce"))] == [True, False, True]
    for function in (sd.canonical, sd.shuffle):
        grids = listed(function(column, errors="coerce"))
        assert (grids[0], list(grids[1])) == (None, [0] * 81)
    pairs = sd.shuffle(kind([flat(it) for it in PUZZLES]), [None, None, SOLUTIONS[2]])
    assert listed(sd.check(*pairs)) == ["unique"] * 3


def test_shuffle_names_what_is_wrong_with_a_solution():
    solutions = [None, flat(SOLUTIONS[1]), flat(SOLUTIONS[2])[:80]]
    with pytest.raises(ValueError, match=r"solution at index 2: a shape of \(80,\)"):
        sd.shuffle(PUZZLES, solutions)
    with pytest.raises(ValueError, match=r"solution at index 0: 2\.5 is no digit"):
        sd.shuffle(PUZZLES[0], [*flat(SOLUTIONS[0])[:80], 2.5])


def test_a_column_of_lists_without_a_puzzle_keeps_its_type():
    for rows in ([], [None]):
        for kind in (pa.list_(pa.int64()), pa.list_(pa.list_(pa.int64()))):
            column = pa.array(rows, kind)
            assert sd.solve(column, errors="coerce").type == kind
            assert sd.solutions(column, errors="coerce").type == pa.list_(kind)
            assert sd.canonical(pl.Series(column), errors="coerce").dtype == pl.Series(column).dtype


def test_a_column_may_be_the_cells_of_one_puzzle():
    assert sd.solve(pl.Series(flat(PUZZLES[0]))).to_list() == flat(SOLUTIONS[0])
    assert sd.solve(pa.array(square(PUZZLES[0]))).to_pylist() == square(SOLUTIONS[0])
