# Microsoft Teams
# The URL is that of a workflow which posts to a channel when a webhook request is received. It is a secret.

channels:
  teams:
    kind: webhook
    url: ${env:TEAMS_WEBHOOK_URL}
    body:
      type: message
      attachments:
        - contentType: application/vnd.microsoft.card.adaptive
          content:
            type: AdaptiveCard
            version: "1.2"
            body:
              # A TextBlock would read the event's text as Markdown, and a TextRun does not.
              - type: RichTextBlock
                inlines:
                  - {type: TextRun, text: "{{message}}"}
    rate_limit: 2/s
