# PagerDuty
# The key is that of a service's Events API v2 integration. PagerDuty drops a repeat while its alert is open.
# On a route with resolved_by, the resolution closes the incident.

channels:
  pagerduty:
    kind: webhook
    url: https://events.pagerduty.com/v2/enqueue
    body:
      routing_key: ${env:PAGERDUTY_ROUTING_KEY}
      event_action: "{{#alert.resolved}}resolve{{/alert.resolved}}{{^alert.resolved}}trigger{{/alert.resolved}}"
      dedup_key: "{{alert.id}}"
      payload:
        summary: "{{message}}"
        source: signalbox
        severity: critical
        timestamp: "{{event.emitted_at}}"
        custom_details: "{{data}}"
    max_message: 1024
    # The dedup_key makes a repeat harmless, so an attempt that may have arrived is retried.
    idempotent: true
    # PagerDuty asks for a retry after these.
    status_codes: {5xx: not_sent}
    rate_limit: 120/m
