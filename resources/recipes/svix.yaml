# Svix, as Clerk and Resend use it
# The secret is the endpoint's signing secret, which begins with whsec_.

sources:
  svix:
    kind: standard
    secret: ${env:SVIX_SECRET}
