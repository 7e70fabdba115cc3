# For `promtool test rules`: two workers that report the same database raise one alert.
rule_files: [../../../packaging/prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'signalbox_findings{instance="a",level="attention",kind="ambiguous",subject="hook"}', values: _ _ 1x20}
      - {series: 'signalbox_findings{instance="b",level="attention",kind="ambiguous",subject="hook"}', values: _ _ 1x20}
      - {series: 'signalbox_queue_oldest_age_seconds{instance="a",queue="internal"}', values: 0+60x20}
      - {series: 'signalbox_findings{instance="a",level="failing",kind="channel_failing",subject="crm"}', values: 1x20}
      - {series: 'signalbox_findings{instance="a",level="attention",kind="task_behind",subject="fulfil"}', values: 1x20}
      - {series: 'signalbox_open_work{instance="a",kind="effect",subject="hook",waits_for="person"}', values: 100x20}
      - {series: 'signalbox_open_work{instance="a",kind="effect",subject="crm",waits_for="time"}', values: 100x20}
      - {series: 'signalbox_workers_lost{instance="a"}', values: 1x20}
    alert_rule_test:
      - eval_time: 6m
        alertname: SignalboxWorkflowBehind
        exp_alerts:
          - exp_labels: {subject: fulfil, severity: warning}
            exp_annotations: {summary: Executions of fulfil are piling up in line for a slot. See signalboxctl stats.}
      - eval_time: 6m
        alertname: SignalboxWorkNeedsAPerson
        exp_alerts:
          - exp_labels: {kind: effect, subject: hook, severity: warning}
            exp_annotations: {summary: Work of hook cannot go on without a person. See signalboxctl status.}
      - eval_time: 3m
        alertname: SignalboxWorkerLost
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A worker fell silent without having stopped. See signalboxctl timeline.}
      - eval_time: 3m
        alertname: SignalboxFailing
        exp_alerts:
          - exp_labels: {level: failing, kind: channel_failing, subject: crm, severity: critical}
            exp_annotations: {summary: "Signalbox is failing: channel_failing crm. See signalboxctl status."}
      - {eval_time: 1m, alertname: SignalboxAmbiguousEffects, exp_alerts: []}
      - eval_time: 3m
        alertname: SignalboxAmbiguousEffects
        exp_alerts:
          - exp_labels: {channel: hook, severity: warning}
            exp_annotations: {summary: Deliveries on hook need a decision.}
      - {eval_time: 8m, alertname: SignalboxQueueBehind, exp_alerts: []}
      - eval_time: 12m
        alertname: SignalboxQueueBehind
        exp_alerts:
          - exp_labels: {queue: internal, severity: critical}
            exp_annotations: {summary: Work on the queue internal has waited over five minutes.}
