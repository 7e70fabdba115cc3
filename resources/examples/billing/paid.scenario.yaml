# The trial ends on a Tuesday. Three days before is a Saturday, so the reminder comes on Monday morning in New York.
start: 2027-01-04T09:00:00Z
replies:
  fraud-check: {body: {score: 10}}
  credit-check: {body: {approved: true}}
steps:
  - emit: trial.started
    payload: {customer: ada, email: ada@example.org, endsAt: 2027-01-19, timezone: America/New_York, amount: 49}
  - wait: 30d
  - expect:
      sent:
        mail: [{message: Your trial ends, at: 2027-01-18T09:00:00-05:00}]
        billing: [{data: {amount: 49}, at: 2027-01-19T00:00:00-05:00}]
        managers: 0
        accounts: 1
      executions: {subscription: completed}
