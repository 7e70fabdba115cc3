# The card is declined once. The second charge gets no answer, and waits until a person has looked it up.
start: 2027-01-04T09:00:00Z
replies:
  fraud-check: {body: {score: 10}}
  credit-check: {body: {approved: true}}
  billing: [{status: 402}, hang_up]
steps:
  - emit: trial.started
    payload: {customer: ada, email: ada@example.org, endsAt: 2027-01-18, timezone: Europe/Berlin, amount: 49}
  - wait: 30d
  - expect:
      sent: {mail: [Your trial ends, declined], billing: 2, accounts: 0}
      ambiguous: {billing: 1}
      executions: {subscription: waiting}
  - {resolve: billing, as: delivered, reply: {id: ch-2}}
  - expect: {sent: {billing: 2, accounts: 1}, executions: {subscription: completed}}
