# GitLab
# Give the webhook a secret token. GitLab sends Idempotency-Key since version 17.4.

sources:
  gitlab:
    kind: custom
    auth: {header: X-Gitlab-Token}
    secret: ${env:GITLAB_WEBHOOK_TOKEN}
    # System hooks, such as project_create, have only an event_name.
    event: "{{#body.object_kind}}{{.}}{{/body.object_kind}}{{^body.object_kind}}{{body.event_name}}{{/body.object_kind}}"
    dedupe_key: "{{headers.idempotency-key}}"
