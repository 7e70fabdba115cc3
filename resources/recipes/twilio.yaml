# Twilio SMS
# Put in your own numbers. A To from the event, such as {{event.payload.phone}}, works too.

channels:
  sms:
    kind: webhook
    url: https://api.twilio.com/2010-04-01/Accounts/${env:TWILIO_ACCOUNT_SID}/Messages.json
    username: ${env:TWILIO_ACCOUNT_SID}
    password: ${env:TWILIO_AUTH_TOKEN}
    encoding: form
    body:
      From: "+15005550006"
      To: "+15005550009"
      Body: "{{message}}"
    max_message: 1600
    expires: 1h
