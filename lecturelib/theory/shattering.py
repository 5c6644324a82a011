"""How many ways a class can label n points. All counts are exact integers."""

from lecturelib._settings import as_choice, as_count

FAMILIES = ("halflines", "thresholds", "intervals", "halfplanes", "halfspaces")
MAX_BITS, MAX_WORK = 10**8, 10**10


def sauer_bound(n: int, v: int) -> int:
    """Bound the shatter coefficient of a class of VC dimension `v` by C(n, 0) + … + C(n, v).

    This is 2ⁿ for n ≤ v, and at most (en/v)ᵛ for n ≥ v ≥ 1. It is refused if it may have more than
    10⁸ bits, or if min(v, n − v) times its bits exceeds 10¹⁰.

    Examples
    --------
    >>> sauer_bound(10, 3)
    176
    """
    n, v = as_count(n, "n", 0), as_count(v, "v", 0)
    terms, bits = max(min(v + 1, n - v), 0), min(n, v * n.bit_length())
    if bits > MAX_BITS or terms * bits > MAX_WORK:
        raise ValueError(
            f"The exact count is a sum of {terms:,} terms with up to {bits:,} bits; the limits "
            f"are {MAX_BITS:,} bits, and {MAX_WORK:,} for terms × bits. Use the logarithm of "
            "the bound (en/v)ᵛ."
        )
    total, binomial = 0, 1
    for i in range(terms):
        total += binomial
        binomial = binomial * (n - i) // (i + 1)
    # Past the middle, it is shorter to count the subsets that are left out.
    return total if terms == v + 1 else (1 << n) - total


def shatter_coefficient(family: str, n: int, *, m: int = 1, d: int = 2) -> int:
    """Return S(n), the greatest number of ways in which a class labels n points.

    Parameters
    ----------
    family : str
        The class, with its S(n) for n ≥ 1 and its VC dimension V:

        - ``"halflines"``: 1{x > t}. S(n) = n + 1 and V = 1.
        - ``"thresholds"``: 1{x > t} and 1{x ≤ t}. S(n) = 2n and V = 2.
        - ``"intervals"``: 1 on a union of at most `m` intervals. S(n) = C(n, 0) + … + C(n, 2m)
          and V = 2m.
        - ``"halfplanes"``: 1{w·x + c > 0} in the plane. S(n) = n² − n + 2 and V = 3.
        - ``"halfspaces"``: the same in dimension `d`. S(n) = 2[C(n − 1, 0) + … + C(n − 1, d)],
          which is Cover's count, and V = d + 1.
    n : int
        The number of points.
    m : int, default 1
        The greatest number of intervals. Other families ignore it.
    d : int, default 2
        The dimension of the half-spaces. Other families ignore it.

    Examples
    --------
    >>> [shatter_coefficient("halfplanes", n) for n in range(1, 6)]
    [2, 4, 8, 14, 22]
    >>> shatter_coefficient("intervals", 10, m=2)
    386
    """
    family, n = as_choice(family, "family", FAMILIES), as_count(n, "n", 0)
    m, d = as_count(m, "m"), as_count(d, "d")
    if family == "halflines" or n == 0:
        return n + 1
    if family == "intervals":
        return sauer_bound(n, 2 * m)
    dimension = {"thresholds": 1, "halfplanes": 2, "halfspaces": d}[family]
    return 2 * sauer_bound(n - 1, dimension)
