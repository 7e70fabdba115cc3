# GitLab
# Give the webhook a secret token. GitLab sends Idempotency-Key since version 17.4.

sources:
  gitlab:
    kind: custom
    auth: {header: X-Gitlab-Token}
    secret: ${env:GITLAB_WEBHOOK_TOKEN}
    event: "{{body.object_kind}}"
    dedupe_key: "{{headers.idempotency-key}}"
