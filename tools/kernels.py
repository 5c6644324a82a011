"""How a notebook is run, whether by the build, by nbval or to record what it prints."""

import os
from pathlib import Path
from typing import Literal

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

Figures = Literal["live", "frames"]

# The cores are shared between notebooks, not between the threads of one.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class NotebookError(Exception):
    """The message says all that an author needs, so it is shown with no traceback."""


def environment(figures: Figures) -> dict[str, str]:
    return ONE_THREAD | {"LECTURELIB_FIGURES": figures, "TQDM_DISABLE": "1"}


def run(notebook: NotebookNode, folder: Path, figures: Figures, timeout: int | None = None) -> None:
    """Run it in place, in this environment's Python, whichever kernel it was saved with."""
    started = []
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=timeout,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": folder}},
        on_cell_execute=lambda cell, cell_index: started.append(cell),
    )

    def place() -> str:
        first_line = started[-1].source.strip().partition("\n")[0]
        return f"code cell {len(started)}, which begins {first_line!r}"

    try:
        client.execute(env=os.environ | environment(figures))
    except CellExecutionError as error:
        raise NotebookError(f"code cell {len(started)} failed.\n{error}") from None
    except CellTimeoutError:
        raise NotebookError(f"{place()}, ran for more than {timeout} s.") from None
    except DeadKernelError:
        raise NotebookError(f"the kernel died in {place()}. Did it run out of memory?") from None
    except RuntimeError as error:
        raise NotebookError(f"the kernel did not start: {error}") from None
