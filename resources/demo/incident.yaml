# What the demo's incident adds to its definitions, beside 20 healthy partner channels. The receivers' address replaces
# 127.0.0.1:8080, and one that refuses connections 127.0.0.1:8081.
channels:
  ledger:
    kind: webhook
    url: http://127.0.0.1:8080/demo/ledger?overloaded
    timeout: 1s
    concurrency: 200
    pause_after: 0
  crm:
    kind: webhook
    url: http://127.0.0.1:8080/demo/crm?expired
    pause_after: 0
  shipping:
    kind: webhook
    url: http://127.0.0.1:8081/demo/shipping
    retry: [100ms]
    pause_after: 0

routes:
  book-payouts: {event: payout.booked, to: [ledger]}
  sync-customers: {event: customer.changed, to: [crm]}
  send-parcels: {event: parcel.ready, to: [shipping]}

workflows:
  renew-plan:
    event: plan.renewed
    steps:
      - id: charge
        deliver: partner-01
        message: "Charge {{event.payload.customer}}"
      - id: thank
        deliver: partner-02
        message: "Thank {{event.payload.custmer}} for another year"
