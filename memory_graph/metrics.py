"""What one process counts, for Prometheus to fetch. No label holds an id or a text."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Histogram(
            "rastro_request_seconds",
            "HTTP requests, by route or first GraphQL field.",
            ["operation", "status"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._stages = Histogram(
            "rastro_stage_seconds", "The stages of a turn.", ["stage"], buckets=_SECONDS, registry=registry
        )
        self.jobs = Histogram(
            "rastro_job_seconds", "Attempts at jobs.", ["kind"], buckets=_SECONDS, registry=registry
        )
        self.tokens = Counter(
            "rastro_tokens", "Tokens in prompts built, and in model calls.", ["use"], registry=registry
        )
        self.background_reply_tokens = Counter(
            "rastro_background_reply_tokens",
            "Tokens that the model wrote in background calls.",
            registry=registry,
        )
        self.cache = Gauge("rastro_cache_bytes", "An estimate of what working sets hold.", registry=registry)

    def watch_disk(self, free_bytes: Callable[[], float], is_full: Callable[[], bool]) -> None:
        """Adds the gauges of the database's disk, in a process that can see it."""
        gauge = partial(Gauge, registry=self.registry)
        gauge("rastro_disk_free_bytes", "The room left on the database's disk.").set_function(free_bytes)
        gauge("rastro_disk_full", "Whether writes are refused for lack of room.").set_function(is_full)

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        try:
            yield
        finally:
            self._stages.labels(name).observe(time.perf_counter() - started)


class InstallationMetrics:
    """What is read from the database when Prometheus asks, and is the same from any server."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        gauge = partial(Gauge, registry=self.registry)
        self.database_up = gauge("rastro_database_up", "Whether Neo4j answers.")
        self.job_lag = gauge("rastro_job_lag_seconds", "How long the oldest due job has waited.", ["queue"])
        self.failed_jobs = gauge("rastro_failed_jobs", "Jobs that gave up in the last day.")
        self.failing_webhooks = gauge(
            "rastro_failing_webhooks", "Webhooks that are disabled, or keep failing."
        )
        self.last_backup = gauge("rastro_last_backup_timestamp_seconds", "When the last backup began, or 0.")
