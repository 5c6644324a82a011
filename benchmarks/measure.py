"""Time two pieces of work side by side, and print one row about them."""

import time
import tracemalloc
from collections.abc import Callable

Work = Callable[[], object]


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_megabytes(work: Work) -> float:
    """Peak of what Python and numpy allocate, in a run of its own since tracing is slow."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(name: str, ours: Work, peer: Work, *, speedup: float | None, repeats: int = 7) -> bool:
    """Alternate the two and keep the best time of each; is ours `speedup` times as fast?"""
    runs = [(seconds(ours), seconds(peer)) for _ in range(repeats)]
    our_time, peer_time = map(min, zip(*runs, strict=True))
    met = speedup is None or peer_time / our_time >= speedup
    target = "no target" if speedup is None else f"target {speedup:.3g}×, {verdict(met)}"
    print(
        f"{name}: {our_time:.3g} s against {peer_time:.3g} s, {peer_time / our_time:.2f}× as fast "
        f"({target}), peak {peak_megabytes(ours):.1f} MB",
        flush=True,
    )
    return met


def growth(name: str, small: Work, large: Work, *, predicted: float, repeats: int = 3) -> bool:
    """From a tenth of the size to the whole, do time and memory grow as they should?

    Time may grow by twice what is predicted, and memory by twice the tenfold growth of the data.
    """
    small_time, large_time = (min(seconds(w) for _ in range(repeats)) for w in (small, large))
    slower, larger = large_time / small_time, peak_megabytes(large) / peak_megabytes(small)
    time_met, memory_met = slower <= 2 * predicted, larger <= 2 * 10
    print(
        f"{name}, from a tenth of the size: "
        f"time ×{slower:.1f} (predicted ×{predicted:.1f}, {verdict(time_met)}), "
        f"memory ×{larger:.1f} (linear is ×10, {verdict(memory_met)})",
        flush=True,
    )
    return time_met and memory_met


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
