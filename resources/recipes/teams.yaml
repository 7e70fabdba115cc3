# Microsoft Teams
# The URL is that of a workflow which posts to a channel when a webhook request is received. It is a secret.
# Its 202 says that the workflow has the request, and so counts as delivered. Whether it has posted is in the workflow's run history.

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
    # A post has about 28 KB, and JSON may take six bytes for a character.
    max_message: 4000
    rate_limit: 25/5m
