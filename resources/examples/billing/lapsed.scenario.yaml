# A large amount that no manager approves.
start: 2027-01-04T09:00:00Z
replies:
  fraud-check: {body: {score: 10}}
  credit-check: {body: {approved: true}}
steps:
  - emit: trial.started
    payload: {customer: ada, email: ada@example.org, endsAt: 2027-01-18, timezone: Europe/Berlin, amount: 5000}
  - wait: 30d
  - expect: {sent: {managers: 1, billing: 0}, events: {subscription.lapsed: 1}, executions: {subscription: completed}}
