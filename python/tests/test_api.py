import gzip
import os
import signal
import threading
import time
from pathlib import Path

import deadline
import numpy as np
import pandas as pd
import pytest

import sudoku_dlx as sd

PUZZLES = Path(__file__).parents[2] / "puzzles"
UNIQUE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
FIVE = "17.2..............6.....71...576.3...64..2..7....418..9.8....2.......95.....8...."
CLASH = "55" + "." * 79
MIXED = [UNIQUE, FIVE, CLASH]


def cells(texts, dtype=np.uint8):
    return np.array([[int(c) for c in text.replace(".", "0")] for text in texts], dtype)


@pytest.mark.parametrize("engine", ["dlx", "simd", "dlx-plain", "backtrack"])
def test_one_puzzle_and_a_list(engine):
    assert sd.solve(UNIQUE, engine=engine) == SOLUTION
    assert sd.solve([UNIQUE, CLASH], engine=engine) == [SOLUTION, None]
    assert sd.check(iter(MIXED), engine=engine, threads=3) == ["unique", "multiple", "none"]
    assert sd.count(MIXED, engine=engine) == [1, 5, 0]
    assert sd.count("." * 81, limit=7, engine=engine) == 7


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int64, ">i4"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_an_array_keeps_its_shape(dtype, shape):
    batch = np.asfortranarray(cells([UNIQUE, CLASH], dtype).reshape(shape))
    assert np.array_equal(sd.solve(batch), cells([SOLUTION, "0" * 81]).reshape(shape))
    assert np.array_equal(sd.solve(batch[0]), cells([SOLUTION]).reshape(shape)[0])
    assert sd.check(batch[::-1]).tolist() == ["none", "unique"]
    assert sd.count(batch[0]) == 1
    assert sd.solve(batch[:0]).shape == batch[:0].shape


def test_a_column_keeps_its_index():
    column = pd.Series(MIXED, index=["a", "b", "c"])
    assert sd.solve(column)[["a", "c"]].to_dict() == {"a": SOLUTION, "c": None}
    assert (sd.check(column) == "unique").to_dict() == {"a": True, "b": False, "c": False}
    assert sd.count(column).sum() == 6
    assert sd.rate(column)["a"].rating == 1.2


def test_a_batch_of_many_chunks_keeps_its_order():
    puzzles = sd.read(PUZZLES / "minimal.txt") * 3
    given, solved = cells(puzzles), sd.solve(cells(puzzles), engine="simd")
    assert np.array_equal(solved * (given != 0), given)
    assert np.array_equal(solved, cells(sd.solve(puzzles, threads=1)))


@pytest.mark.parametrize(
    ("puzzles", "message"),
    [
        ([UNIQUE] * 3000 + [UNIQUE[1:]] * 3000, "index 3000: 80 cells"),
        (pd.Series([UNIQUE, None]), "index 1: .* is not a string"),
        ([int(SOLUTION)], "dtype=str"),
        (np.full((2, 81), 10, np.uint8), "index 0: r1c1 holds 10"),
        (np.full((9, 9), -1), "r1c1 holds -1"),
        (np.full((1, 81), 256), "r1c1 holds 256"),
        (np.zeros((2, 80), int), r"shape \(2, 80\)"),
        (np.zeros((2, 81)), "float64"),
        (pd.DataFrame({"quiz": [UNIQUE]}), "its column"),
    ],
)
def test_bad_input_names_the_index_and_the_cause(puzzles, message):
    with pytest.raises(ValueError, match=message):
        sd.solve(puzzles)


@pytest.mark.parametrize("wrong", [{"engine": "fast"}, {"threads": 0}, {"limit": -1}])
def test_bad_settings_are_value_errors(wrong):
    with pytest.raises(ValueError, match=r"expected|one of"):
        sd.count(UNIQUE, **wrong)


def test_rate_and_explain_agree():
    [puzzle] = sd.generate(needs="x-wing", seed=1)
    difficulty, explanation = sd.rate(puzzle), sd.explain(puzzle)
    assert (difficulty.rating, difficulty.level, difficulty.hardest) == (3.2, "hard", "x-wing")
    assert len(explanation.steps) == sum(difficulty.techniques.values())
    solution = sd.solve(puzzle)
    placed = [place for step in explanation.steps for place in step.place]
    assert all(solution[9 * r + c - 10] == str(d) for r, c, d in placed)
    assert len(placed) == puzzle.count(".")
    assert sd.explain(puzzle, techniques=["singles", "-trial"]).status == "stalled"
    assert sd.rate([FIVE, CLASH]) == [sd.Difficulty("multiple"), sd.Difficulty("none")]


def test_a_seed_gives_the_puzzles_of_the_command():
    expected = sd.read(PUZZLES / "hard.txt")[:5]
    assert sd.generate(5, seed=4, level="hard", symmetry="half-turn") == expected


def test_generate_meets_a_rating_and_a_number_of_clues():
    ranged = sd.generate(3, seed=1, rating=(3, 4.4), clues=(26, 28))
    assert [3 <= difficulty.rating <= 4.4 for difficulty in sd.rate(ranged)] == [True] * 3
    assert [26 <= 81 - puzzle.count(".") <= 28 for puzzle in ranged] == [True] * 3
    assert [81 - puzzle.count(".") for puzzle in sd.generate(2, seed=1, clues=33)] == [33, 33]
    with pytest.raises(ValueError, match="fewer than 17"):
        sd.generate(clues=(10, 16))


def test_canonical_is_the_same_for_a_transposed_puzzle():
    grid = cells([UNIQUE]).reshape(9, 9)
    assert np.array_equal(sd.canonical(grid.T), cells([sd.canonical(UNIQUE)]).reshape(9, 9))


def test_read_takes_any_form_and_names_a_bad_line(tmp_path):
    path = tmp_path / "data.csv.gz"
    path.write_bytes(gzip.compress(f"a,b\n{UNIQUE},{FIVE}\n".encode()))
    assert sd.read(path, column="b") == [FIVE]
    path.write_text(f"{UNIQUE}\n{UNIQUE[1:]}\n")
    with pytest.raises(ValueError, match=r"data\.csv\.gz:2: 80 cells"):
        sd.read(path)
    with pytest.raises(FileNotFoundError):
        sd.read(tmp_path / "missing")


def test_read_pairs_solutions_and_takes_an_encoding(tmp_path):
    path = tmp_path / "solved.txt"
    path.write_text(f"{UNIQUE}\n{SOLUTION}\n")
    with pytest.warns(UserWarning, match="pair="):
        assert sd.read(path) == [UNIQUE, SOLUTION]
    assert sd.read(path, pair=True) == [UNIQUE]
    path.write_bytes(f"名,b\n{UNIQUE},{FIVE}\n".encode("shift_jis"))
    assert sd.read(path, column="名", encoding="shift_jis") == [UNIQUE]


def test_exact_cover_with_colours_and_multiplicities():
    options = [{"a": None, "x": "red"}, {"b": None, "x": "blue"}, {"b": None, "x": "red"}]
    assert sd.exact_cover(options, secondary=["x"]) == [[0, 2]]
    assert sd.exact_cover([["a"]] * 3, primary={"a": (2, 3)}, count=True) == 4
    assert len(sd.exact_cover([["a"]] * 3, limit=2, engine="simd")) == 2
    with pytest.raises(ValueError, match="index 1: 'a' is in it twice"):
        sd.exact_cover([["a"], ["a", "a"]])
    with pytest.raises(ValueError, match="index 0: 'b' is not primary"):
        sd.exact_cover([["a", "b"]], primary=["a"])


def test_counts_beyond_64_bits_are_exact():
    grids = 6_670_903_752_021_072_936_960
    assert sd.count("." * 81) == grids
    assert sd.count(np.zeros((1, 81), np.uint8)).tolist() == [grids]
    assert sd.count(np.zeros((1, 81), np.uint8), limit=5).dtype == np.int64


@pytest.mark.parametrize(
    "endless",
    [
        lambda: sd.count(["." * 81], engine="dlx-plain"),
        lambda: sd.generate(seed=1, clues=60, minimal=True),
        lambda: sd.exact_cover([[n] for n in range(60)] * 2, count=True),
    ],
)
def test_ctrl_c_stops_endless_work(endless):
    # The signal comes from a Python thread, which could not run if the call kept the GIL.
    def interrupt():
        def worked():
            return time.process_time() - time.thread_time()

        start = worked()
        deadline.wait_until("the work to begin", lambda: has_ended or worked() > start + 0.1)
        if not has_ended:
            os.kill(os.getpid(), signal.SIGINT)

    has_ended = False
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    interrupter = threading.Thread(target=interrupt)
    try:
        interrupter.start()
        with pytest.raises(KeyboardInterrupt):
            endless()
    finally:
        has_ended = True
        interrupter.join(deadline.SECONDS)
        signal.signal(signal.SIGINT, earlier)
    assert sd.solve(UNIQUE) == SOLUTION


def test_neighbours_patterns_and_forms():
    near = sd.vary(UNIQUE, remove=0, add=1)
    assert len(set(near)) == 51 and set(sd.solve(near)) == {SOLUTION}
    assert sd.vary([UNIQUE, "x"], remove=0, minimal=True, errors="coerce") == [[], None]
    with pytest.raises(TimeoutError):
        sd.vary("." * 81, remove=0, add=9, timeout=0.05)

    (made,) = sd.generate(seed=1, pattern=UNIQUE)
    assert [c == "." for c in made] == [c == "." for c in UNIQUE]
    with pytest.raises(ValueError, match="80 cells"):
        sd.generate(pattern=UNIQUE[1:])

    form, missing = sd.canonical([UNIQUE, FIVE], by="solution")
    assert sd.solve(form) == sd.canonical(SOLUTION) and missing is None
    assert sd.automorphisms(cells([UNIQUE, "." * 81])).tolist() == [1, 3359232]


def test_nested_chains_come_on_request():
    escargot = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    rated = sd.rate(escargot, nested=True)
    assert (rated.rating, rated.beyond, sd.rate(escargot).beyond) == (10.5, False, True)
    used = [step.technique for step in sd.explain(escargot, nested=True).steps]
    assert used.count("nested-chain") == rated.techniques["nested-chain"] and "trial" not in used
