import numpy as np
import pytest

import sudoku_dlx as sd


def test_the_cheapest_come_first_with_colours_and_multiplicities():
    options = [{"a": None}, {"a": None, "x": 1}, {"a": None, "x": 2}]
    options += [{"b": None, "x": 2}, {"b": None, "x": 1}]
    found = sd.cheapest_covers(
        options, costs=np.array([1, 2, 4, 1, 8]), primary={"a": 2, "b": 1}, secondary="x", limit=5
    )
    assert found == [(6, [0, 2, 3], True), (11, [0, 1, 4], True)]


def test_the_costs_of_a_matrix_stay_with_their_rows():
    found = sd.cheapest_covers(matrix=[[0, 0], [1, 1], [1, 0], [0, 1]], costs=[50, 9, 3, 4])
    assert found == [(7, [2, 3], True)]


@pytest.mark.parametrize(
    ("costs", "message"),
    [([1], "1 costs for 2"), ([1, -1], "index 1 is -1"), ([2**64 - 1, 1], "index 1: with this")],
)
def test_bad_costs_are_refused(costs, message):
    with pytest.raises(ValueError, match=message):
        sd.cheapest_covers([["a"], ["b"]], costs=costs)


def test_a_timeout_gives_the_best_so_far():
    size = 40
    squares = [(r, c) for r in range(size) for c in range(size)]
    options = [[("r", r), ("c", c), ("up", r + c), ("down", r - c)] for r, c in squares]
    diagonals = [item for option in options for item in option[2:]]
    costs = [index**3 % 1009 for index in range(size * size)]
    [best] = sd.cheapest_covers(options, costs=costs, secondary=diagonals, timeout=4)
    assert (len(best.options), best.proven) == (size, False)
    assert best.cost == sum(costs[option] for option in best.options)
