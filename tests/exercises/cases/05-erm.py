import itertools

import numpy as np
from scipy import optimize


def least_risk_compatible_with_the_sample():
    # The unknowns are a classifier's risk and its empirical risk, which the winner's bounds below.
    return optimize.linprog(
        [1, 0], A_ub=[[1, -1], [-1, 1]], b_ub=[0.03, 0.03], bounds=[(0, 1), (0.12, 1)]
    ).fun


def first_sample_size_that_is_enough():
    return next(n for n in itertools.count(1) if 2 * 50 * np.exp(-2 * n * 0.1**2) <= 0.01)


def least_dimension_by_listing_small_sets():
    # The sets of at most v points are a largest class of dimension v.
    sizes = sorted(sum(labels) for labels in itertools.product([0, 1], repeat=10))
    return sizes[200 - 1]


def midpoints_and_both_ends(x, y):
    values = sorted(set(x))
    middles = [(a + b) / 2 for a, b in itertools.pairwise(values)]
    return min(np.mean((x > t) != y) for t in [values[0] - 1, *middles, values[-1] + 1])


def dimension_by_splitting(table):
    def largest(groups, start):
        sizes = [0]
        for j in range(start, table.shape[1]):
            halves = [rows[rows[:, j] == bit] for rows in groups for bit in (0, 1)]
            if all(map(len, halves)):
                sizes.append(1 + largest(halves, j + 1))
        return max(sizes)

    return largest([table], 0)


def dimension_by_bit_masks(table):
    rows = [int("".join(map(str, row)), 2) for row in table]
    masks = range(2 ** table.shape[1])
    return max(m.bit_count() for m in masks if len({r & m for r in rows}) == 2 ** m.bit_count())


def grow_one_set(table):
    chosen = []
    for j in range(table.shape[1]):
        if len(np.unique(table[:, [*chosen, j]], axis=0)) == 2 ** (len(chosen) + 1):
            chosen.append(j)
    return len(chosen)


def unsorted_midpoints(x):
    return [min(x) - 1, *(x[1:] + x[:-1]) / 2, max(x)]


def thresholds_at_the_zeros(x, y):
    return min((np.mean((x > t) != y) for t in x[y == 0]), default=0)


NUMBERS = {
    "erm-best-in-class": least_risk_compatible_with_the_sample,
    "erm-sample-size": first_sample_size_that_is_enough,
    "erm-too-many-labellings": least_dimension_by_listing_small_sets,
}


def cut_the_sorted_labels(x, y):
    labels = [label for _, label in sorted(zip(x, y, strict=True))]
    return min(labels[:k].count(1) + labels[k:].count(0) for k in range(len(x) + 1)) / len(x)


def demand_every_subset(table):
    for k in range(1, table.shape[1] + 1):
        for columns in itertools.combinations(range(table.shape[1]), k):
            if len(np.unique(table[:, columns], axis=0)) < 2**k:
                return k - 1
    return table.shape[1]


def search_a_fine_grid(x, y):
    return ((x > np.linspace(min(x) - 1, max(x) + 1, 2000)[:, None]) != y).mean(axis=1).min()


def largest_set(table, sizes, count_rows):
    columns = range(table.shape[1])
    subsets = (subset for k in sizes for subset in itertools.combinations(columns, k))
    return max(
        len(subset) for subset in subsets if count_rows(table[:, subset]) >= 2 ** len(subset)
    )


def stop_one_size_short(table):
    return largest_set(table, range(table.shape[1]), lambda rows: len(set(map(tuple, rows))))


def count_repeated_rows(table):
    return largest_set(table, range(table.shape[1] + 1), len)


RIGHT = {
    "erm-best-half-line": [
        midpoints_and_both_ends,
        lambda x, y: ((x >= np.r_[x, np.inf][:, None]) != y).mean(axis=1).min(),
    ],
    "erm-table-dimension": [dimension_by_splitting, dimension_by_bit_masks],
}

WRONG = {
    "erm-best-half-line": [
        (lambda x, y: min(np.mean((x > t) != y) for t in x), "below all the points"),
        (lambda x, y: min(np.mean((x >= t) != y) for t in x), "above all the points"),
        (lambda x, y: min(np.mean((x > t) != y) for t in np.linspace(0, 1, 101)), "a grid"),
        (search_a_fine_grid, "a grid"),
        (lambda x, y: min(np.mean((x > t) == y) for t in [min(x) - 1, *x]), "right answers"),
        (cut_the_sorted_labels, "between equal values"),
        (lambda x, y: min(np.sum((x > t) != y) for t in [min(x) - 1, *x]), "divide it by n"),
        (lambda x, y: min(np.mean((x > t) != y) for t in [-1e9, *x]), ""),
        (lambda x, y: min(np.mean((x > t) != y) for t in [min(x) - 1e-9, *x]), ""),
        (lambda x, y: min(np.mean((x > t) != y) for t in [x[0] - 1, *x]), ""),
        (lambda x, y: min(np.mean((x > t) != y) for t in unsorted_midpoints(x)), ""),
        (thresholds_at_the_zeros, "below all the points"),
    ],
    "erm-table-dimension": [
        (stop_one_size_short, "all the columns together"),
        (count_repeated_rows, "count all the rows"),
        (demand_every_subset, "one is enough"),
        (lambda table: len(set(map(tuple, table))).bit_length() - 1, "only an upper bound"),
        (grow_one_set, ""),
        (lambda table: max(grow_one_set(table[:, j:]) for j in range(table.shape[1])), ""),
        (lambda table: dimension_by_bit_masks(table[:, : len(table)]), ""),
        (lambda table: min(dimension_by_bit_masks(table), 4), ""),
    ],
}
