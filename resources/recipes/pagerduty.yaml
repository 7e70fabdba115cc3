# PagerDuty
# The key is that of a service's Events API v2 integration. PagerDuty drops a repeat while its alert is open.

channels:
  pagerduty:
    kind: webhook
    url: https://events.pagerduty.com/v2/enqueue
    body:
      routing_key: ${env:PAGERDUTY_ROUTING_KEY}
      event_action: trigger
      dedup_key: "{{delivery.id}}"
      payload:
        summary: "{{message}}"
        source: signalbox
        severity: critical
        timestamp: "{{event.emitted_at}}"
        custom_details: "{{data}}"
    # PagerDuty asks for a retry after these.
    status_codes: {5xx: not_sent}
    rate_limit: 120/m
