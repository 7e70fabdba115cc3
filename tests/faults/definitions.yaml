# What the fault run applies. traffic.h says which event each number n becomes.
events:
  payment.made:
    schema: {type: object, properties: {n: {type: integer}, lot: {type: integer}}}
    filterable: [lot]
  order.placed:
    schema: {type: object, properties: {n: {type: integer}}}
  invoice.paid:
    schema: {type: object, properties: {n: {type: integer}, order: {type: integer}}}
    filterable: [order]
  # Short-lived, so that maintenance has something to remove while replays look for it.
  reading.taken:
    schema: {type: object}
    dedupe_window: 10s
    retention: 10s

channels:
  plain:
    kind: webhook
    url: ${env:RECEIVER}/plain
    headers: {X-Worker: "${env:WORKER_SLOT}"}
    timeout: 2s
    lease: 2s
    retry: [50ms, 200ms, 1s]
    probe_interval: 200ms
  idempotent:
    kind: webhook
    url: ${env:RECEIVER}/idempotent
    idempotent: true
    timeout: 2s
    lease: 2s
    retry: [50ms, 200ms, 1s]
    probe_interval: 200ms
  paid: {kind: webhook, url: "${env:RECEIVER}/paid", timeout: 2s, lease: 2s, retry: [50ms, 1s], probe_interval: 200ms}
  late: {kind: webhook, url: "${env:RECEIVER}/late", timeout: 2s, lease: 2s, retry: [50ms, 1s], probe_interval: 200ms}
  # These five are for processes.h.
  service: &processes
    {kind: webhook, url: "${env:RECEIVER}/processes", timeout: 2s, lease: 2s, retry: [50ms, 1s], probe_interval: 200ms}
  digests: *processes
  pages: *processes
  unpaged: *processes
  ordered:
    kind: webhook
    url: ${env:RECEIVER}/processes
    order_by: "{{event.payload.key}}"
    headers: {X-Worker: "${env:WORKER_SLOT}"}
    timeout: 2s
    lease: 2s
    retry: [50ms, 1s]
    probe_interval: 200ms
  inbox: {kind: in_app, lease: 2s}
  feed: {kind: websocket, lease: 2s}

routes:
  lot-0: {event: payment.made, filter: {lot: [0]}, to: [plain, idempotent]}
  lot-1: {event: payment.made, filter: {lot: [1]}, to: [plain, inbox], message: "{{event.payload.n}}"}
  lot-2: {event: payment.made, filter: {lot: [2]}, to: [feed]}
  lot-6: {event: payment.made, filter: {lot: [6]}, to: [ordered]}
  lot-7: {event: payment.made, filter: {lot: [7]}, to: [digests], digest: {window: 300ms, max: 20}}
  parts:
    event: part.made
    to: [pages]
    fallback: {to: [unpaged], after: 300ms}
    resolved_by: {event: process.done, key: "{{event.payload.of}}"}
  readings: {event: reading.taken, to: [plain]}

workflows:
  chase:
    event: order.placed
    steps:
      - id: payment
        wait_for: invoice.paid
        filter: {order: ["{{event.payload.n}}"]}
        timeout: 5s
      - {id: thank, unless: steps.payment.timed_out, deliver: paid, message: Paid}
      - {id: remind, if: steps.payment.timed_out, deliver: late, message: Late}
      - {id: close, emit: order.closed, payload: {n: "{{event.payload.n}}"}}
  process:
    event: payment.made
    filter: {lot: [8]}
    concurrency: {limit: 3, by: "{{event.payload.key}}"}
    cancel_on: never.comes
    timeout: 1d
    steps:
      - id: both
        parallel:
          - {id: ask, call: service}
          - {id: rest, sleep: {offset: 20ms}}
          - {id: listen, wait_for: never.comes, timeout: 20ms}
      - {id: plan, invoke: plan}
      - id: parts
        for_each: steps.plan.result
        at_once: 2
        steps: [{id: make, invoke: part, input: {of: "{{event.payload.n}}", part: "{{round}}"}}]
      - {id: linger, sleep: 50ms}
      - {id: done, emit: process.done, payload: {of: "{{event.payload.n}}"}}
    on_failure: [{id: note, emit: process.failed, payload: {of: "{{event.payload.n}}"}}]
  sync:
    event: payment.made
    filter: {lot: [6]}
    debounce: {period: 200ms, by: "{{event.payload.key}}", max: 1s}
    rate_limit: {rate: 200/s, by: "{{event.payload.key}}"}
    steps: [{id: done, emit: key.synced}]
  plan: {steps: [{id: think, sleep: 1ms}], result: [left, right]}
  part:
    steps: [{id: done, emit: part.made, payload: "{{event.payload}}"}]

schedules:
  minutes: {cron: "* * * * *", emit: minute.passed, missed: all}

sources:
  broken: {kind: custom, auth: bearer, secret: "${env:FAULT_RUN_TOKEN}"}
