# What the shipped files do not use.
retention: 3d
events: {e: {dedupe_window: 2d, retention: 9d}}
channels:
  hook:
    kind: webhook
    url: https://a.example/
    verify: {url: "https://a.example/{{delivery.id}}"}
    receipt: {event: got, id: id}
    oauth2: {token_url: "https://a.example/t", client_id: a, client_secret: "${env:S}"}
    client_certificate: {certificate: /c.pem}
  mail: {kind: email, url: "smtp://a.example", from: a@a.example, to: b@a.example}
  slack: {kind: slack, url: "${env:U}"}
  discord: {kind: discord, url: "${env:U}"}
  telegram: {kind: telegram, token: "${env:U}", chat_id: 5}
  feed: {kind: websocket}
routes:
  merged: {event: [e, "f.*"], to: hook, digest: {window: 5m}}
  once: {event: e, to: [mail], throttle: {period: 5m}}
table_triggers: {t: {table: orders, on: insert, emit: e}}
