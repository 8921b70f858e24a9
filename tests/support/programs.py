"""Programs that some tests need."""

import os
import shutil

import pytest


def program(*names):
    """Its path. Without it a test is skipped on a user's machine, and fails in CI."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    reason = f"{names[0]} is not on PATH."
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)
