"""One progress bar for every long run."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

from lecturelib._language import Text

QUIET_SECONDS = 3


def progress(steps: Iterable[Any] | None = None, *, total: int, description: Text) -> tqdm:
    """A bar that appears only once the run has proved long. `TQDM_DISABLE=1` silences it."""
    # A notebook shows the error stream in a red box, which outlives the bar.
    file = sys.stdout if in_notebook() else sys.stderr
    return tqdm(steps, str(description), total, leave=False, file=file, delay=QUIET_SECONDS)


def in_notebook() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel")
