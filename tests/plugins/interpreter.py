"""Sets Python and Java up for a run of minutes, before the tests import anything."""

import gc
import os
import sys

# As in a real server (graph_api/cli/tuning.py). By default a quarter of the imports' time goes to the collector.
gc.set_threshold(50_000, 10, 10)
# Every process that a test starts would otherwise compile Rastro again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Java's optimising compiler would take more time than it could win back.
os.environ.setdefault("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m")


def pytest_collection_finish():
    gc.collect()
    gc.freeze()
