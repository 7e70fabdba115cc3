retention: 2d
events:
  order.placed: {schema: {type: object, properties: {n: {type: integer}}}, about: {order: n}}
  invoice.paid: {schema: {type: object, properties: {n: {type: integer}}}, filterable: [n]}
  reading: {schema: {type: object, properties: {value: {type: number}}}, filterable: [value]}
channels:
  healthy: {kind: webhook, url: "${env:RECEIVER}/pulse", rate_limit: 20/s, idempotent: true, lease: 1s}
  shipping: {kind: webhook, url: "${env:RECEIVER}/released", idempotent: true, lease: 1s}
  down: {kind: webhook, url: "${env:RECEIVER}/down", pause_after: 0, lease: 1s}
  inbox: {kind: in_app, lease: 1s}
schedules:
  yearly: {cron: "@yearly", emit: year.passed}

routes:
  released: {event: order.released, to: [shipping]}
  noise: {event: pulse, to: [down]}
workflows:
  pulse:
    event: pulse
    queue: healthy
    steps: [{id: tell, deliver: healthy}]
  chase:
    event: order.placed
    steps:
      - {id: payment, wait_for: invoice.paid, filter: {n: ["{{event.payload.n}}"]}, timeout: 2h}
      - {id: remind, if: steps.payment.timed_out, deliver: inbox, message: "{{event.payload.n}}"}
      - id: release
        unless: steps.payment.timed_out
        emit: order.released
        payload: {n: "{{event.payload.n}}"}
        dedupe_key: "{{event.payload.n}}"
  threshold:
    queue: meters
    steps: [{id: high, wait_for: reading, filter: {value: [{gte: 1000000}]}}]
