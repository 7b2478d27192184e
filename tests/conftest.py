import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every program that the tests use, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
