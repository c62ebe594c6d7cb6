"""Packs the twelve pentominoes into a box of 3 x 20, in every way."""

import sudoku_dlx as sd

PIECES = """F.##/##/.# I##### L####/# N##/.### P###/## T###/.#/.#
    U#.#/### V###/#/# W#/##/.## X.#/###/.# Y####/.# Z##/.#/.##"""


def turns(picture: str) -> list[list[tuple[int, int]]]:
    """The squares of a piece in each way to lay it down, by transposing and flipping in turn."""
    rows = picture.split("/")
    shape = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"]
    shapes = []
    for turn in range(8):
        shape = sorted((max(shape)[0] - r, c) if turn % 2 else (c, r) for r, c in shape)
        shapes += [] if shape in shapes else [shape]
    return shapes


# Each piece is used once, and each square is filled once.
options = [
    [piece[0], *((top + r, left + c) for r, c in shape)]
    for piece in PIECES.split()
    for shape in turns(piece[1:])
    for top in range(3 - max(r for r, _ in shape))
    for left in range(20 - max(c for _, c in shape))
]
for packing in sd.exact_cover(options):
    names = {square: options[option][0] for option in packing for square in options[option][1:]}
    print(*("".join(str(names[r, c]) for c in range(20)) for r in range(3)), "", sep="\n")
