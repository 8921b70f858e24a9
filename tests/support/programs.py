"""Programs that some tests need."""

import os
import shutil

import pytest


def program(*names):
    """Its path."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    return missing(f"{names[0]} is not on PATH.")


def missing(reason):
    """Skips the test on a user's machine, and fails it in CI."""
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)
