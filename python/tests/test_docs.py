import doctest
import runpy
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["python.md", "data-sets.md"])
def test_the_examples_of_the_manual_print_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "puzzles", "puzzles")
    text = (ROOT / "docs" / page).read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0
    assert attempted > 10


@pytest.mark.parametrize(
    ("name", "text", "times"),
    [("queens", "8 queens: 92 ways", 1), ("pentominoes", "IIIII", 8), ("roster", "cost 30", 1)],
)
def test_the_example_programs_run(name, text, times, capsys):
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"))
    assert capsys.readouterr().out.count(text) == times
