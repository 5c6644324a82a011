"""The set-up of the tests themselves: nbval sees a changed number, and CI allows no skip."""

from tests.building import tiny_book
from tools.notebooks import record

RICH_OUTPUTS = """
import pandas as pd
from tqdm import tqdm

import lecturelib as ll

@ll.explore({"k": list(tqdm([1, 2]))})
def line(fig, k):
    fig.subplots().plot([0, {1: 1, 2: 4}[k]])

pd.DataFrame({"risk": [0.25]})
"""


def test_nbval_fails_on_a_changed_number_or_a_brittle_slider_and_on_nothing_else(tmp_path):
    tiny_book.write(tmp_path, RICH_OUTPUTS, "print(f'{1 / 3:.3f}')", "print(f'{2 / 3:.3f}')")
    chapter = tmp_path / tiny_book.CHAPTER
    record(chapter)
    chapter.write_text(chapter.read_text().replace("0.667", "0.668"))
    finished = tiny_book.run(tmp_path, "-m", "pytest", "--nbval", "--nbval-current-env", chapter)
    assert finished.returncode == 1
    assert "2 failed, 3 passed" in finished.stdout
    assert "01-tiny.ipynb::Cell 2" in finished.stdout
    assert "line(k=3) names no limit: KeyError(3)" in finished.stdout


def test_require_browser_turns_a_skip_into_a_failure(tmp_path):
    tiny_book.write(tmp_path)
    (tmp_path / "test_it.py").write_text("import pytest\ndef test(): pytest.skip('no Chromium')")
    assert tiny_book.run(tmp_path, "-m", "pytest", "test_it.py").returncode == 0
    finished = tiny_book.run(tmp_path, "-m", "pytest", "--require-browser", "test_it.py")
    assert finished.returncode == 1
    assert "allows no skip" in finished.stdout
