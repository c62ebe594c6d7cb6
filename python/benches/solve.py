"""A million easy puzzles from NumPy on one thread. `cargo bench --bench features` has Rust's."""

import statistics
import timeit
from functools import partial
from pathlib import Path

import numpy as np

import sudoku_dlx

texts = sudoku_dlx.read(Path(__file__).parents[2] / "puzzles" / "easy.txt")
digits = [[int(cell) for cell in text.replace(".", "0")] for text in texts]
for dtype in (np.uint8, np.int64):
    cells = np.tile(np.array(digits, dtype), (1000, 1))
    assert (sudoku_dlx.check(sudoku_dlx.solve(cells[:1000])) == "unique").all()
    times = timeit.repeat(partial(sudoku_dlx.solve, cells, threads=1), number=1, repeat=15)
    print(f"{dtype.__name__}: {1000 * statistics.median(times):.0f} ms")
