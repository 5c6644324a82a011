"""How nbval runs the notebooks, and the option that forbids skipping."""

import os
from collections import defaultdict
from pathlib import Path
from unittest import mock

import pytest
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, IPyNbFile

from tools import kernels

# Records keep text only, and each of these outputs comes with a text form that is compared.
NOT_RECORDED = ("text/html", "text/latex", "text/markdown", "image/svg+xml")
# It imports Pyodide, so only the browser tests can run it.
collect_ignore = ["book/_python/bridge.py"]

COLLECT_FIGURES = f"""
import sys as _sys
_sys.path.append({str(Path(kernels.__file__).parents[1])!r})
from tools import sliders as _sliders
_figures = _sliders.collect_figures()
"""
CHECK_SLIDERS = "_sliders.check(_figures)"


def extra_cell(notebook, name, source):
    cell, options = new_code_cell(source), defaultdict(bool)
    return IPyNbCell.from_parent(notebook, name=name, cell_num=-1, cell=cell, options=options)


def pytest_addoption(parser):
    parser.addoption(
        "--require-browser",
        action="store_true",
        help="fail, where a test would be skipped for want of Chromium, axe or the built site",
    )


def pytest_configure(config):
    os.environ.update(kernels.ONE_THREAD | os.environ)  # pytest's workers share the cores too


def pytest_collectstart(collector):
    if isinstance(collector, IPyNbFile):
        collector.skip_compare += NOT_RECORDED


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Try the sliders in two more cells, so that the notebook need not run again for it."""
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        cells = report.result
        spanish = collector.path.is_relative_to(collector.config.rootpath / "book/es")
        if any(".explore(" in item.cell.source for item in cells) and not spanish:  # same code
            first = extra_cell(collector, "figures", COLLECT_FIGURES)
            report.result = [first, *cells, extra_cell(collector, "sliders", CHECK_SLIDERS)]
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """A notebook's kernel starts here. Other tests keep their progress bars."""
    if not isinstance(item, IPyNbCell):
        return (yield)
    with mock.patch.dict(os.environ, kernels.environment("live")):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--require-browser"):
        report.outcome = "failed"
        report.longrepr = f"--require-browser allows no skip: {report.longrepr}"
    return report
