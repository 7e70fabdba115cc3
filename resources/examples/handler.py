"""A task in Python: the handler behind a workflow's `call` step.

Usage: HANDLER_SECRET=whsec_… handler.py PORT
The channel has the same `secret`, and `idempotent: true`, since this handler answers a repeat as it did the first time.
"""

import base64
import hashlib
import hmac
import json
import os
import sys
import threading
import time
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

KEY = base64.b64decode(os.environ["HANDLER_SECRET"].removeprefix("whsec_"))
TOLERANCE_SECONDS = 300

# By webhook-id. Keep these in your database, in the transaction that does the work.
answers: dict[str, dict[str, Any]] = {}
answering = threading.Lock()


def check_fraud(order: dict[str, Any]) -> dict[str, Any]:
    """The task itself. What it returns is the step's `reply`."""
    return {"score": 90 if order["total"] > 1000 else 10}


def is_authentic(headers: Message, body: bytes) -> bool:
    sent_at = headers.get("webhook-timestamp", "")
    if not sent_at.isdecimal() or abs(time.time() - int(sent_at)) > TOLERANCE_SECONDS:
        return False
    signed = f"{headers['webhook-id']}.{sent_at}.".encode() + body
    expected = b"v1," + base64.b64encode(hmac.digest(KEY, signed, hashlib.sha256))
    # There are several while a secret is being rotated.
    return any(hmac.compare_digest(expected, given.encode()) for given in headers.get("webhook-signature", "").split())


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not is_authentic(self.headers, body):
            return self.answer(401, {"error": "the signature does not match"})
        try:
            with answering:
                if (delivery := self.headers["webhook-id"]) not in answers:
                    answers[delivery] = check_fraud(json.loads(body)["data"])
        except (KeyError, TypeError, ValueError) as error:
            # A 4xx tells Signalbox that nothing was done. After a 5xx it could not know.
            return self.answer(422, {"error": repr(error)})
        self.answer(200, answers[delivery])

    def answer(self, status: int, reply: dict[str, Any]) -> None:
        text = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
    print("listening on port", server.server_port, file=sys.stderr, flush=True)
    server.serve_forever()
