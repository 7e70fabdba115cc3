# The fraud check is down, so a manager is asked. Nothing is charged until the answer comes.
start: 2027-01-04T09:00:00Z
replies:
  fraud-check: refuse
  credit-check: {body: {approved: true}}
steps:
  - emit: trial.started
    payload: {customer: ada, email: ada@example.org, endsAt: 2027-01-18, timezone: Europe/Berlin, amount: 49}
  - wait: 15d
  - expect: {sent: {managers: [Approve 49 for ada], billing: 0}, discarded: {fraud-check: 1}}
  - {emit: subscription.approved, payload: {customer: ada}}
  - expect: {sent: {billing: 1}, executions: {subscription: completed}}
