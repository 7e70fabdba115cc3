events:
  order.placed:
    schema: {type: object, required: [invoiceId], properties: {invoiceId: {type: string}}}
    filterable: [invoiceId]
  invoice.paid:
    schema: {type: object, properties: {invoiceId: {type: string}, total: {type: number}}}
    filterable: [invoiceId, total]
    dedupe_window: 3d
channels:
  hook: {kind: webhook, url: "${env:HOOK}", pause_after: 0}
  held: {kind: webhook, url: "${env:HOOK}", idempotent: true}
  inbox: {kind: in_app}
  feed: {kind: websocket}
routes:
  payments: {event: invoice.paid, to: [hook, held, feed]}
  large:
    event: invoice.paid
    filter: {total: [{gte: 1000}]}
    to: [inbox]
    message: "{{event.payload.invoiceId}}: {{event.payload.total}}"
workflows:
  chase:
    event: order.placed
    steps:
      - {id: payment, wait_for: invoice.paid, filter: {invoiceId: ["{{event.payload.invoiceId}}"]}, timeout: 3d}
      - {id: remind, if: steps.payment.timed_out, deliver: inbox, message: "{{event.payload.invoiceId}} is unpaid"}
      - {id: cool-off, unless: steps.payment.timed_out, sleep: 1d}
      - id: release
        unless: steps.payment.timed_out
        emit: order.released
        payload: {total: "{{steps.payment.payload.total}}"}
        dedupe_key: "{{event.payload.invoiceId}}"
  refund:
    event: refund.requested
    steps:
      - {id: tell, deliver: inbox, message: "{{event.payload.reason}}", data: {why: "{{event.payload.reason}}"}}
sources:
  github: {kind: github, secret: "${env:GITHUB_SECRET}"}
table_triggers:
  customers: {table: customers, on: [insert, update], emit: customer.changed}
