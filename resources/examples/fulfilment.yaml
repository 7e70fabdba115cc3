# An order from the fraud check to the last parcel.
events:
  order.placed:
    schema: {type: object, required: [invoiceId, customer, lines]}
  invoice.paid: &byInvoice
    schema: {type: object, properties: {invoiceId: {type: string}}}
    filterable: [invoiceId]
  order.cancelled: *byInvoice
  customer.deleted:
    schema: {type: object, properties: {customer: {type: string}}}
    filterable: [customer]

channels:
  fraud-check:
    kind: webhook
    url: ${env:FRAUD_URL}
  ops-inbox:
    kind: in_app

schedules:
  nightly: {cron: "0 2 * * *", timezone: Europe/Berlin, emit: day.closed, missed: last}

workflows:
  fulfil:
    event: order.placed
    concurrency: {limit: 1, by: "{{event.payload.customer}}"}
    priority: 10
    cancel_on: [{event: customer.deleted, filter: {customer: ["{{event.payload.customer}}"]}}]
    steps:
      - id: fraud
        call: fraud-check
        data: "{{event.payload}}"
      - id: chase
        if: {steps.fraud.reply.score: [{lt: 50}]}
        repeat: {times: 3, until: steps.outcome.name}
        steps:
          - id: outcome
            wait_for:
              - {event: invoice.paid, filter: {invoiceId: ["{{event.payload.invoiceId}}"]}}
              - {event: order.cancelled, filter: {invoiceId: ["{{event.payload.invoiceId}}"]}}
            timeout: 1d
          - {id: remind, if: steps.outcome.timed_out, deliver: ops-inbox, message: "Reminder {{round}}"}
      - id: lines
        if: {steps.outcome.name: [invoice.paid]}
        for_each: event.payload.lines
        steps:
          - {id: ship, invoke: ship-line, input: "{{item}}"}
  ship-line:
    steps:
      - {id: tell, deliver: ops-inbox, message: "Shipping {{event.payload.sku}}"}
    result: {shipped: "{{event.payload.sku}}"}
