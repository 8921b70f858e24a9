# Prometheus rules for Rastro. Every server reports the installation's figures, so each rule takes one of them.
groups:
  - name: rastro
    rules:
      - alert: RastroDiskFull
        expr: max by (job) (rastro_disk_full) == 1
        labels: { severity: critical }
        annotations:
          summary: The database's disk is nearly full. Turns are refused until there is room.

      - alert: RastroDiskFilling
        expr: min by (job) (predict_linear(rastro_disk_free_bytes[6h], 24 * 3600)) < 512e6
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: At this rate the database's disk is full within a day. Add room, or set retention.

      - alert: RastroJobsLagging
        expr: max by (job, queue) (rastro_job_lag_seconds{queue="live"}) > 120 or max by (job, queue) (rastro_job_lag_seconds) > 3600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A job in the {{ $labels.queue }} queue has waited {{ $value | humanizeDuration }}. Check the workers and the model.

      - alert: RastroJobsFailed
        expr: max by (job) (rastro_failed_jobs) > 0
        labels: { severity: warning }
        annotations:
          summary: Jobs gave up in the last day. The console's Jobs page says why, and runs them again.

      - alert: RastroBackupOld
        expr: time() - max by (job) (rastro_last_backup_timestamp_seconds) > 26 * 3600
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: No `rastro backup` has finished for over 26 hours.

      - alert: RastroWebhookFailing
        expr: max by (job) (rastro_failing_webhooks) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A webhook is disabled or keeps failing. `Agent.webhooks` says why.

      - alert: RastroDatabaseDown
        expr: max by (job) (rastro_database_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Neo4j is not answering.
