# Prometheus Alertmanager
# In its webhook_configs, set url to this source and http_config.authorization.credentials to the token.

sources:
  alertmanager:
    kind: custom
    auth: bearer
    secret: ${env:ALERTMANAGER_TOKEN}
    split: alerts
    event: "{{item.status}}"
    # Each notification repeats the alerts of its group that are still firing.
    dedupe_key: "{{item.fingerprint}}:{{item.startsAt}}"
