# Alert rules for a scrape job named signalbox. Every worker reports the whole database, so the rules drop `instance`.
groups:
  - name: signalbox
    rules:
      - alert: SignalboxUnreachable
        expr: max by (job) (up{job="signalbox"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No worker serves metrics. They are down, or their database is.
      - alert: SignalboxNoWorker
        expr: max without (instance) (signalbox_workers) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No worker has reported, so nothing is dispatched or sent.
      - alert: SignalboxFailing
        expr: max without (instance) (signalbox_findings{level="failing"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Signalbox is failing: {{ $labels.kind }} {{ $labels.subject }}. See signalboxctl status."
      - alert: SignalboxQueueBehind
        expr: max without (instance) (signalbox_queue_oldest_age_seconds) > 300
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Work on the queue {{ $labels.queue }} has waited over five minutes.
      - alert: SignalboxAmbiguousEffects
        expr: max without (instance, level, kind, subject) (label_replace(signalbox_findings{kind="ambiguous"}, "channel", "$1", "subject", "(.*)")) > 0
        labels: {severity: warning}
        annotations:
          summary: Deliveries on {{ $labels.channel }} need a decision.
      - alert: SignalboxEffectsFailed
        expr: max without (instance, status) (increase(signalbox_effects_settled_total{status="failed"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Deliveries on {{ $labels.channel }} have failed.
      - alert: SignalboxChannelPaused
        expr: max without (instance) (signalbox_channel_paused) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The channel {{ $labels.channel }} is paused.
      - alert: SignalboxChannelBehind
        expr: >
          max without (instance) (signalbox_channel_oldest_due_age_seconds) > 300
          unless max without (instance) (signalbox_channel_paused) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Effects on {{ $labels.channel }} have been due for over five minutes.
      - alert: SignalboxDispatchFailed
        expr: max without (instance) (signalbox_failed_dispatches) > 0
        labels: {severity: warning}
        annotations:
          summary: Events could not be dispatched. Retry or discard them.
      - alert: SignalboxWorkflowBehind
        expr: max without (instance, level, kind) (signalbox_findings{kind="task_behind"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Executions of {{ $labels.subject }} are piling up in line for a slot. See signalboxctl stats.
      - alert: SignalboxWorkNeedsAPerson
        expr: max without (instance, waits_for) (signalbox_open_work{waits_for="person"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Work of {{ $labels.subject }} cannot go on without a person. See signalboxctl status.
      - alert: SignalboxWorkerLost
        expr: max without (instance) (signalbox_workers_lost) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: A worker fell silent without having stopped. See signalboxctl timeline.
