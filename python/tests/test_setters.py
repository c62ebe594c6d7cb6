"""Puzzles with further rules."""

from pathlib import Path

import pytest

import sudoku_dlx as sd

PUZZLES = Path(__file__).parents[2] / "puzzles"
CLASSIC = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
LOOSE = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1"
SMALL = LOOSE + ".~R2C1_3~R2C3_1~R3C2_3"
SOLUTION = "1234341243212143"


def test_forms_are_mixed_in_one_batch():
    assert sd.check([CLASSIC, SMALL, LOOSE]) == ["unique", "unique", "multiple"]
    assert sd.solve(SMALL) == SOLUTION
    assert sd.count(LOOSE) == len(sd.solutions(LOOSE))
    assert sd.check(sd.minimize(SMALL + "~R1C1_1")) == "unique"


def test_a_solution_is_held_to_the_rules():
    claims = [SOLUTION, "2134341212434321"]
    assert sd.check([SMALL, SMALL], solutions=claims) == ["unique", "wrong"]


def test_a_file_is_read_as_strings_that_keep_their_rules():
    puzzles = sd.read(PUZZLES / "variants.txt") + sd.read(PUZZLES / "samurai.txt")
    assert sd.check(puzzles) == ["unique"] * 7


def test_what_cannot_honour_the_rules_refuses_that_puzzle_alone():
    with pytest.raises(ValueError, match="puzzle at index 1: the puzzle has the cage"):
        sd.canonical([CLASSIC, SMALL])
    assert sd.canonical([CLASSIC, SMALL], errors="coerce") == [sd.canonical(CLASSIC), None]
    assert sd.check([SMALL + ".Lunchbox~3~R1C1"], errors="coerce") == ["unsupported"]
