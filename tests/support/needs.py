"""What a test does when something that it needs is absent."""

import os
from pathlib import Path

import pytest


def missing(what):
    """Skip and say why. In CI, which installs everything, fail."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"needs {what}")


def data_file(name):
    """A file or folder of the reference data, which is not part of the repository."""
    root = os.environ.get("YEARLINE_DATA")
    if not root:
        pytest.skip("needs the reference data: set YEARLINE_DATA")
    return Path(root) / name
