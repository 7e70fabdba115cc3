# A subscription from its trial to its first charge. `signalboxctl rehearse` on this folder runs the scenarios beside it.
events:
  trial.started:
    schema:
      type: object
      required: [customer, email, endsAt, timezone, amount]
      properties:
        customer: {type: string}
        email: {type: string}
        endsAt: {type: string}
        timezone: {type: string}
        amount: {type: number}
    about: {customer: customer}
  trial.cancelled: &ofACustomer
    schema: {type: object, required: [customer], properties: {customer: {type: string}}}
    filterable: [customer]
    about: {customer: customer}
  subscription.approved: *ofACustomer
  subscription.refused: *ofACustomer
  subscription.lapsed: *ofACustomer

channels:
  mail:
    kind: email
    url: smtps://mail.example.org
    username: billing
    password: ${env:MAIL_PASSWORD}
    from: billing@example.org
    to: "{{event.payload.email}}"
  managers: {kind: in_app}
  fraud-check: {kind: webhook, url: "${env:FRAUD_URL}"}
  credit-check: {kind: webhook, url: "${env:CREDIT_URL}"}
  billing: {kind: webhook, url: "${env:BILLING_URL}"}
  refunds: {kind: webhook, url: "${env:REFUNDS_URL}"}
  accounts: {kind: webhook, url: "${env:ACCOUNTS_URL}"}

workflows:
  subscription:
    event: trial.started
    timeout: 90d
    cancel_on: [{event: trial.cancelled, filter: &thisCustomer {customer: ["{{event.payload.customer}}"]}}]
    steps:
      - id: eve
        sleep:
          until: "{{event.payload.endsAt}}"
          offset: -3d
          within: &businessHours {days: mon-fri, hours: "09:00-17:00", timezone: "{{event.payload.timezone}}"}
      - {id: remind, deliver: mail, message: "Your trial ends on {{event.payload.endsAt}}."}
      - id: trial
        sleep: {until: "{{event.payload.endsAt}}", within: {timezone: "{{event.payload.timezone}}"}}

      - id: checks
        parallel:
          - {id: fraud, call: fraud-check, timeout: 1m, on_failure: continue}
          - {id: credit, call: credit-check, timeout: 1m, on_failure: continue}

      # A manager decides about a large amount, and when a check says no or says nothing.
      - id: ask
        unless:
          event.payload.amount: [{lte: 1000}]
          steps.fraud.reply.score: [{lt: 50}]
          steps.credit.reply.approved: [true]
        deliver: managers
        message: "Approve {{event.payload.amount}} for {{event.payload.customer}}?"
      - id: approval
        unless: steps.ask.skipped
        wait_for:
          - {event: subscription.approved, filter: *thisCustomer}
          - {event: subscription.refused, filter: *thisCustomer}
        timeout: 5d

      - id: dunning
        unless: {steps.approval.skipped: [false], steps.approval.name: [subscription.refused, {exists: false}]}
        repeat: {times: 3, until: {steps.charge.status: [delivered]}}
        steps:
          - {id: grace, if: {round: [{gt: 1}]}, sleep: {offset: 3d, within: *businessHours}}
          # With no timeout, a charge that may have gone through waits for a person, and is never made twice.
          - id: charge
            call: billing
            data: {customer: "{{event.payload.customer}}", amount: "{{event.payload.amount}}"}
            on_failure: continue
          - {id: declined, unless: {steps.charge.status: [delivered]}, deliver: mail, message: Your card was declined.}

      - {id: activate, if: {steps.charge.status: [delivered]}, call: accounts}
      - {id: lapse, if: steps.activate.skipped, emit: subscription.lapsed, payload: {customer: "{{event.payload.customer}}"}}
    on_failure:
      - {id: refund, if: {steps.charge.status: [delivered]}, call: refunds, data: {charge: "{{steps.charge.reply.id}}"}}
      - {id: tell, deliver: managers, message: "The subscription of {{event.payload.customer}} failed: {{error}}"}
