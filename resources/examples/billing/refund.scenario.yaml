# The charge goes through, but the account cannot be opened.
start: 2027-01-04T09:00:00Z
replies:
  fraud-check: {body: {score: 10}}
  credit-check: {body: {approved: true}}
  billing: {body: {id: ch-1}}
  accounts: 422
steps:
  - emit: trial.started
    payload: {customer: ada, email: ada@example.org, endsAt: 2027-01-18, timezone: Europe/Berlin, amount: 49}
  - wait: 14d
  - expect:
      sent: {refunds: [{data: {charge: ch-1}}], managers: [the call to accounts failed]}
      executions: {subscription: failed}
