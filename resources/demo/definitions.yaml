# The demo's shop. The address of its receivers replaces 127.0.0.1:8080 when it starts.
events:
  order.placed:
    schema:
      type: object
      required: [invoiceId, currency, total]
      properties:
        invoiceId: {type: string}
        currency: {type: string, enum: [EUR, USD]}
        total: {type: number}
    filterable: [invoiceId, total]
    about: {invoice: invoiceId, customer: customer.id}
  invoice.paid:
    schema:
      type: object
      required: [invoiceId, currency, total]
      properties:
        invoiceId: {type: string}
        currency: {type: string, enum: [EUR, USD]}
        total: {type: number}
        customer:
          type: object
          properties:
            id: {type: string}
            country: {type: string}
    filterable:
      invoiceId: invoiceId
      currency: currency
      total: total
      country: customer.country
    about: {invoice: invoiceId, customer: customer.id}
  order.released:
    about: {invoice: invoiceId}
  refund.requested:
    about: {invoice: invoiceId}

channels:
  billing-hook:
    kind: webhook
    url: http://127.0.0.1:8080/demo/billing-hook
    timeout: 2s
    lease: 5s
  warehouse-hook:
    kind: webhook
    url: http://127.0.0.1:8080/demo/warehouse-hook
    timeout: 2s
    lease: 5s
  fraud-check:
    kind: webhook
    url: http://127.0.0.1:8080/demo/fraud-check
    timeout: 2s
    lease: 5s
  carrier:
    kind: webhook
    url: http://127.0.0.1:8080/demo/carrier
    timeout: 20s
  ops-slack:
    kind: slack
    url: http://127.0.0.1:8080/demo/ops-slack
  ops-inbox:
    kind: in_app
  shop-feed:
    kind: websocket

routes:
  all-payments:
    event: invoice.paid
    to: [billing-hook]
  large-payments:
    event: invoice.paid
    filter:
      country: [DE, NO]
      total: [{gte: 1000}]
    to: [ops-slack, ops-inbox]
    message: "Invoice {{event.payload.invoiceId}}: {{event.payload.total}} {{event.payload.currency}}"
  ship-orders:
    event: order.released
    to: [warehouse-hook, shop-feed]
  stock:
    event: stock.counted
    to: [shop-feed]

schedules:
  count-stock: {cron: "*/5 * * * *", timezone: Europe/Berlin, emit: stock.counted}

workflows:
  chase-payment:
    event: order.placed
    steps:
      - id: payment
        wait_for: invoice.paid
        filter:
          invoiceId: ["{{event.payload.invoiceId}}"]
          currency: ["{{event.payload.currency}}"]
        timeout: 10m
      - id: remind
        if: steps.payment.timed_out
        deliver: ops-inbox
        message: "Invoice {{event.payload.invoiceId}} is unpaid after ten minutes"
      - id: release
        unless: steps.payment.timed_out
        emit: order.released
        payload:
          invoiceId: "{{event.payload.invoiceId}}"
          total: "{{steps.payment.payload.total}}"
          parcels: [box, envelope]
  fulfil:
    event: order.released
    concurrency: {limit: 6}
    steps:
      - id: fraud
        call: fraud-check
      - id: review
        if: {steps.fraud.reply.score: [{gte: 50}]}
        sleep: 4s
      - id: parcels
        for_each: event.payload.parcels
        steps:
          - {id: pack, invoke: pack-parcel, input: {parcel: "{{item}}"}}
      - id: ship
        call: carrier
  pack-parcel:
    steps:
      - {id: weigh, sleep: 100ms}
    result: {label: "{{event.payload.parcel}} {{execution.id}}"}
  handle-refund:
    event: refund.requested
    steps:
      - id: cool-off
        sleep: 1s
      - id: tell-ops
        deliver: ops-inbox
        message: "Refund for {{event.payload.invoiceId}}: {{event.payload.reason}}"
