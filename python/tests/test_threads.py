"""Single calls from threads that come and go."""

import ctypes
import platform
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sudoku_dlx as sd

FOLDER = Path(__file__).parents[2] / "puzzles"
TOUGH = sd.read(FOLDER / "tough.txt")[0]
SPARSE = TOUGH[:54] + "." * 27


def every_single_call():
    for_any = [sd.solve, sd.check, sd.minimize, lambda it: sd.candidates(it, exact=True)]
    for_any += [lambda it: sd.count(it, limit=3000), lambda it: sd.solutions(it, limit=300)]
    classic = [sd.rate, sd.explain, sd.hint, sd.candidates, sd.canonical, sd.automorphisms]
    classic += [lambda it: sd.shuffle(it, seed=1, copies=3000), lambda it: sd.score(it, it).exact]
    others = [*sd.read(FOLDER / "variants.txt")[:3], "." * 16, "." * 36]
    return [
        [call(puzzle) for puzzle in (TOUGH, SPARSE) for call in for_any + classic],
        [call(puzzle) for puzzle in others for call in for_any[:2] + for_any[3:]],
        [sd.count(it, engine=engine) for it in (SPARSE, "." * 81) for engine in ("dlx", "simd")],
        sd.vary(TOUGH),
    ]


def test_another_thread_gets_the_same_answers():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(every_single_call).result() == every_single_call()


class HeapFigures(ctypes.Structure):
    _fields_ = [
        ("before", ctypes.c_size_t * 7),
        ("used", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    ]


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it asks glibc's allocator")
def test_a_thread_leaves_no_memory_behind():
    figures = ctypes.CDLL(None).mallinfo2
    figures.restype = HeapFigures

    def used_after(threads):
        for _ in range(threads):
            thread = threading.Thread(target=sd.solve, args=[TOUGH])
            thread.start()
            thread.join()
        return figures().used

    before = used_after(50)
    assert used_after(1000) - before < 1000 * 500
