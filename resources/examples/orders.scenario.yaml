# For orders.yaml: one invoice is paid, and the other is chased after three days.
steps:
  - {emit: order.placed, payload: {invoiceId: inv-1}}
  - {emit: order.placed, payload: {invoiceId: inv-2}}
  - wait: 1h
  - {emit: invoice.paid, payload: {invoiceId: inv-1, currency: EUR, total: 1200, customer: {country: DE}}}
  - expect: {sent: {billing-hook: 1, ops-inbox: ["inv-1: 1200 EUR"]}, events: {order.released: 1}}
  - wait: 3d
  - expect: {sent: {ops-inbox: [inv-1, inv-2 is unpaid]}, executions: {chase-payment: {completed: 2}}}
