# Prometheus Alertmanager
# In its webhook_configs, set url to this source, http_config.authorization.credentials to the token, and send_resolved to true.

sources:
  alertmanager:
    kind: custom
    auth: bearer
    secret: ${env:ALERTMANAGER_TOKEN}
    split: alerts
    event: "{{item.status}}"
    # Each notification repeats the alerts of its group that are still firing.
    dedupe_key: "{{item.fingerprint}}:{{item.startsAt}}"

channels:
  pager: {kind: webhook, url: "${env:PAGER_URL}", max_message: 1024}
  unpaged: {kind: in_app}

routes:
  page:
    event: alertmanager.firing
    to: [pager]
    message: "Firing: {{event.payload.labels.alertname}}"
    fallback: {to: [unpaged], after: 5m}
    resolved_by:
      event: alertmanager.resolved
      key: "{{event.payload.fingerprint}}"
      message: "Over: {{event.payload.labels.alertname}}"
