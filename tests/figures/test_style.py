"""The book's style is matplotlib's global state, which threads must take in turn."""

import threading

import matplotlib as mpl

from lecturelib.figures.style import book_style


def test_a_thread_keeps_the_style_when_another_finishes_and_neither_leaves_it_behind():
    before, seen = mpl.rcParams["figure.dpi"], []
    entered, first_has_left = threading.Event(), threading.Event()

    def slider():
        with book_style():
            entered.set()
            first_has_left.wait()
            seen.append(mpl.rcParams["figure.dpi"])

    thread = threading.Thread(target=slider)
    with book_style():
        thread.start()
        entered.wait(0.2)
    first_has_left.set()
    thread.join()
    assert (seen, mpl.rcParams["figure.dpi"]) == ([150], before)
