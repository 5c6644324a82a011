"""Cut work into pieces, so that its memory is bounded."""

from collections.abc import Iterator

# Numbers in one working array: 1 MB of floats, which stays in the processor's cache.
CHUNK_ENTRIES = 2**17


def slices(n_rows: int, size: int) -> Iterator[slice]:
    """Cut `n_rows` into slices of `size` rows, the last perhaps shorter."""
    return (slice(start, start + size) for start in range(0, n_rows, size))


def chunks(n_rows: int, width: int, entries: int | None = None) -> Iterator[slice]:
    """Cut `n_rows` into slices that fit in `entries` numbers, at `width` numbers a row."""
    return slices(n_rows, max(1, (entries or CHUNK_ENTRIES) // width))
