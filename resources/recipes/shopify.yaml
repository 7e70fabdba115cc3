# Shopify
# Subscribe with the format JSON. The secret is the app's client secret, or the one under the store's webhooks.

sources:
  shopify:
    kind: custom
    auth: {hmac: sha256, header: X-Shopify-Hmac-Sha256, encoding: base64}
    secret: ${env:SHOPIFY_SECRET}
    event: "{{headers.x-shopify-topic}}"
    dedupe_key: "{{headers.x-shopify-webhook-id}}"
