events:
  paid: {schema: {properties: {n: {type: integer}}}, filterable: [n]}
  placed: {about: {order: n}}
  noted: {}
  received: {}
  over: {}
channels:
  hook:
    kind: webhook
    url: http://127.0.0.1:9/
    concurrency: 10
    idempotent: true
    verify: {url: "http://127.0.0.1:9/{{delivery.id}}", after: 1s}
    receipt: {event: received, id: id}
  ordered: {kind: webhook, url: "http://127.0.0.1:9/", order_by: "{{event.payload.n}}", expires: 1h}
  calm: {kind: in_app}
  paged: {kind: in_app}
routes:
  all: {event: placed, to: [hook, ordered]}
  summed: {event: noted, to: calm, digest: {window: 1h, by: "{{event.payload.n}}"}}
  thinned: {event: noted, to: ordered, throttle: {period: 1h, by: "{{event.payload.n}}"}}
  alerted: {event: noted, to: paged, fallback: {to: calm, after: 1h}, resolved_by: {event: over, key: "{{event.payload.n}}"}}
workflows:
  order:
    event: placed
    steps: [{id: pay, wait_for: paid, filter: {n: ["{{event.payload.n}}"]}, timeout: 1h}]
  keyed:
    event: noted
    concurrency: {limit: 1, by: "{{event.payload.n}}"}
    steps: [{id: rest, sleep: 1s}]
schedules:
  nightly: {cron: "0 2 * * *", emit: day.closed}
