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
    """Try the sliders in one more cell, so that the notebook need not run again for it."""
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        spanish = collector.path.is_relative_to(collector.config.rootpath / "book/es")
        outputs = [output for item in report.result for output in item.cell.outputs]
        count = sum("<figure: " in out.get("data", {}).get("text/plain", "") for out in outputs)
        if count and not spanish:  # whose code is the same
            cell = new_code_cell(
                f"import sys; sys.path.append({str(Path(kernels.__file__).parents[1])!r})\n"
                f"from tools.sliders import check_live_figures; check_live_figures({count})"
            )
            details = {"cell": cell, "cell_num": len(report.result), "options": defaultdict(bool)}
            report.result.append(IPyNbCell.from_parent(collector, name="sliders", **details))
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
