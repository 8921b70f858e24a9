"""Work that falls due with time. Any number of processes may keep this schedule: each step is safe to race."""

from datetime import timedelta
from functools import partial

from memory_graph.conversations.calls import fail_abandoned_calls
from memory_graph.conversations.sessions import end_if_running
from memory_graph.erasure.erasing import resume_erasures
from memory_graph.events.feed import announce_commitment
from memory_graph.model.retention import RETENTION_EVERY
from memory_graph.queue.lanes import add_jobs
from memory_graph.retention.running import queue_retention
from memory_graph.runtime.setbacks import Setbacks
from memory_graph.services import Services
from memory_graph.tiers.harvest import harvest_job


async def keep_schedule(services: Services, setbacks: Setbacks | None = None) -> None:
    """Does what is due. An item that fails is left out for a while, so it holds up only itself."""
    now, settings, database = services.now(), services.settings, services.database
    setbacks = setbacks or Setbacks(settings.sweep_seconds)
    await setbacks.run("fail abandoned calls", partial(fail_abandoned_calls, services))
    await setbacks.run("resume erasures", partial(resume_erasures, services))
    if database.disk and database.disk.is_full:
        return  # The rest waits for room.
    idle_before = now - timedelta(minutes=settings.session_idle_minutes)
    fold_before = now - timedelta(days=settings.job_history_days)
    [due] = await database.read(
        "queue/find_due_work",
        now=now,
        idle_before=idle_before,
        harvested_before=now - timedelta(days=settings.harvest_every_days),
        fold_before=fold_before,
        resting=setbacks.resting(),
    )
    for session_id in due["idle_sessions"]:
        with setbacks.contain(f"end {session_id}"):
            await end_if_running(services, session_id, idle_before)
    for commitment_id in due["due_commitments"]:
        with setbacks.contain(f"announce {commitment_id}"):
            await announce_commitment(services, commitment_id)
    for agent_id, period in due["harvests"]:
        with setbacks.contain(f"harvest {agent_id}"):
            # The key makes one job of many schedulers' attempts. After downtime, one harvest catches up with all.
            await add_jobs(database, [job := harvest_job(services, agent_id, f"harvest:{agent_id}:{period}")])
            await database.run("queue/note_harvest", agent_id=agent_id, now=now)
            services.wake(job)
    for agent_id, period in due["retentions"]:
        with setbacks.contain(f"run the retention of {agent_id}"):
            await queue_retention(services, agent_id, f"retention:{agent_id}:{period}")
            await database.run("retention/note_run", id=agent_id, due_at=now + RETENTION_EVERY)
    for agent_id in due["old_jobs_of"]:
        with setbacks.contain(f"fold the jobs of {agent_id}"):
            await database.run("queue/fold_jobs", agent_id=agent_id, before=fold_before)
