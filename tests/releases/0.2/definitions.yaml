events:
  alert: {}
  order.placed: {}
  order.cancelled:
    schema: {properties: {order: {type: string}}}
    filterable: [order]
  parcel.sent:
    schema: {properties: {sku: {type: string}}}
    filterable: [sku]
  stock.changed: {}
channels:
  summary: {kind: webhook, url: "${env:HOOK}/summary", pause_after: 0}
  pager: {kind: webhook, url: "${env:HOOK}/pager", pause_after: 0}
  stock:
    kind: webhook
    url: ${env:HOOK}/stock
    pause_after: 0
    order_by: "{{event.payload.sku}}"
  brief: {kind: webhook, url: "${env:HOOK}/brief", expires: 1m}
  service: {kind: webhook, url: "${env:HOOK}/service", pause_after: 0, retry: [10m]}
  inbox: {kind: in_app}
routes:
  summed:
    event: alert
    to: [summary]
    digest: {window: 1h, by: "{{event.payload.host}}", max: 3}
    message: "{{count}} on {{event.payload.host}}"
  paged: {event: alert, to: [pager], throttle: {period: 1d, by: "{{event.payload.host}}"}}
  also-paged: {event: alert, to: [pager], throttle: {period: 2d}}
  stock: {event: stock.changed, to: [stock, brief]}
workflows:
  pack:
    event: order.placed
    concurrency: {limit: 1, by: "{{event.payload.shop}}/{{event.payload.customer}}"}
    cancel_on: [{event: order.cancelled, filter: {order: ["{{event.payload.order}}"]}}]
    steps:
      - {id: check, call: service, data: {do: "{{event.payload.check}}"}}
      - id: lines
        for_each: event.payload.lines
        steps:
          - {id: ship, invoke: ship-line, input: {sku: "{{item}}"}}
      - {id: done, deliver: inbox, message: "packed {{event.payload.order}}"}
  ship-line:
    steps:
      - {id: sent, wait_for: parcel.sent, filter: {sku: ["{{event.payload.sku}}"]}}
schedules:
  yearly: {cron: "0 2 1 6 *", timezone: Europe/Berlin, emit: year.closed}
