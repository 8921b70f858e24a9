"""A seeded fault run on two servers and a worker. Exits with 1 on any violation.

    python -m benchmarks.faults --minutes 20 --seed 1

The seed fixes the order of the faults and of each client's actions. Where a kill lands also depends on timing.
"""

import shutil
import tempfile
import time
from pathlib import Path

import typer

from benchmarks.faults.cluster import running_cluster
from benchmarks.faults.model import running_model
from benchmarks.faults.run import FaultRun
from benchmarks.harness import machine

_SHOWN = 5


def main(minutes: float = 20, seed: int = 1, clients: int = 3) -> None:
    if (redis_server := shutil.which("redis-server")) is None:
        raise SystemExit("This needs `redis-server` on PATH.")
    folder = Path(tempfile.mkdtemp(prefix="rastro-faults-"))
    with running_model() as model, running_cluster(folder, redis_server, model.url) as cluster:
        run, started = FaultRun(cluster, model, seed), time.monotonic()
        violations = run.run(minutes * 60, clients)
    print(f"{machine()}; seed {seed}; {clients} clients for {(time.monotonic() - started) / 60:.1f} minutes")
    print(f"Faults: {dict(run.faults)}, with {model.faults_served} failed calls to the model")
    print(f"Acknowledged: {dict(run.done.most_common())}\nSent again: {dict(run.servers.retries)}")
    print(
        "Longest wait for a new fact:", {fault: f"{s:.0f} s" for fault, s in run.slowest_resumption.items()}
    )
    prompts, sessions = (
        len(model.prompts) + len(run.ledger.prepared),
        sum(len(u.sessions) for u in run.ledger.users),
    )
    print(
        f"Checked: {sessions} sessions and {prompts} prompts, {run.checks.carried_over()} with earlier memory"
    )
    for kind, found in violations.items():
        print(f"{kind.replace('_', ' ').capitalize()}: {len(found)}", *found[:_SHOWN], sep="\n  ")
    if any(violations.values()):
        print(f"The store and the logs are kept in {folder}")
        raise typer.Exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    typer.run(main)
