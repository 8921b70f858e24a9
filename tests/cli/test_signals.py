import subprocess
import sys

import pytest

HANGS_UP = """
import signal
from graph_api.cli.signals import on_stop_signal

on_stop_signal(lambda *_: print("stopping"))
signal.raise_signal(signal.SIGHUP)
"""


@pytest.mark.parametrize(("disposition", "printed"), [("SIG_DFL", "stopping\n"), ("SIG_IGN", "")])
def test_a_hang_up_stops_a_server_unless_it_was_started_with_nohup(disposition, printed):
    script = f"import signal; signal.signal(signal.SIGHUP, signal.{disposition}){HANGS_UP}"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == printed
