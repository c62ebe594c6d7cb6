"""Counts the ways to place eight queens, and finds one way to place a hundred."""

import sudoku_dlx as sd

for size in (8, 100):
    # Each row and column needs a queen, and each diagonal may have one.
    squares = [(r, c) for r in range(size) for c in range(size)]
    options = [[("row", r), ("column", c), ("up", r + c), ("down", r - c)] for r, c in squares]
    diagonals = [item for option in options for item in option[2:]]
    if size == 8:
        print("8 queens:", sd.exact_cover(options, secondary=diagonals, count=True), "ways")
    else:
        [placing] = sd.exact_cover(options, secondary=diagonals, limit=1)
        print("100 queens, by column:", [squares[option][1] + 1 for option in placing])
