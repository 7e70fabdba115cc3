events:
  paid:
    schema: {properties: {total: {type: number}, ö: {type: strin}, b: {minimun: 1}}}
    filterable: [total]
  sent: {schema: {properties: {n: {type: number}}}, filterable: [n]}
channels:
  hook: {kind: webhook, ulr: "https://a.example", timeout: soon, concurrency: 0}
routes:
  a: {evnt: sent, filter: {n: [x], m: [1]}, to: [hook, hok], message: "{{evnt.id}}"}
  b: {event: paid, filter: {total: [1]}, to: [hook]}
workflows:
  w:
    event: sent
    steps:
      - {id: one, sleep: 1h, deliver: hook}
      - {id: two, sleep: 3 moons, if: steps.one.anything}
      - {id: three, deliver: nowhere, message: "{{steps.four.id}}"}
