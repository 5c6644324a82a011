"""One progress bar for every long run."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

from lecturelib._language import Text

QUIET_SECONDS = 3


def progress(steps: Iterable[Any] | None = None, *, total: int, description: Text) -> tqdm:
    """A bar that appears only once the run has proved long. `TQDM_DISABLE=1` silences it."""
    return tqdm(steps, total=total, desc=str(description), delay=QUIET_SECONDS, leave=False)
