# For fulfilment.yaml: an order is paid on its second day, and both of its lines are shipped.
replies:
  fraud-check: {body: {score: 7}}
steps:
  - {emit: order.placed, payload: {invoiceId: inv-1, customer: ada, lines: [{sku: pen}, {sku: ink}]}}
  - wait: 36h
  - {emit: invoice.paid, payload: {invoiceId: inv-1}}
  - expect:
      sent: {ops-inbox: [Reminder 1, Shipping pen, Shipping ink]}
      executions: {fulfil: completed, ship-line: 2}
