"""An SMTP server for the tests, with STARTTLS and login. Usage: smtp_server.py CERTIFICATE KEY smtp|smtps

It prints its port, then one line of JSON for each mail that reaches its final dot, as Python's own parser reads it.
The first recipient's name says how it behaves. It ends when its standard input does.
"""
import asyncio
import email.policy
import json
import logging
import ssl
import sys
import warnings

from aiosmtpd.smtp import SMTP, AuthResult

REFUSALS = {"busy": "451 try later", "unknown": "550 no such user"}
VERDICTS = {"full": "452 mailbox full", "spam": "554 looks like spam"}


class Handler:
    async def handle_RCPT(self, server, session, envelope, address, options):
        name = address.split("@")[0]
        if name == "drop-early":
            server.transport.abort()
        if name == "silent-early":
            await asyncio.sleep(3600)
        if name not in REFUSALS:
            envelope.rcpt_tos.append(address)
        return REFUSALS.get(name, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        headers = {name.lower(): str(value) for name, value in mail.items()}
        raw = envelope.content.decode()
        print(json.dumps({"to": envelope.rcpt_tos, "headers": headers, "text": mail.get_content(), "raw": raw}), flush=True)
        name = envelope.rcpt_tos[0].split("@")[0]
        if name == "drop":
            server.transport.abort()
        if name == "silent":
            await asyncio.sleep(3600)
        return VERDICTS.get(name, "250 queued as 4711")


class Server(SMTP):
    async def smtp_DATA(self, arg):
        if self.envelope.rcpt_tos[0].startswith("silent-before-text"):
            await asyncio.sleep(3)
        await super().smtp_DATA(arg)


def authenticate(server, session, envelope, mechanism, login):
    return AuthResult(success=(login.login, login.password) == (b"signalbox", b"correct horse"), handled=False)


async def main():
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(sys.argv[1], sys.argv[2])
    loop = asyncio.get_running_loop()
    # With smtps the connection is TLS from its first byte, which aiosmtpd does not notice.
    starts_plain = sys.argv[3] == "smtp"
    server = await loop.create_server(
        lambda: Server(Handler(), hostname="localhost", tls_context=tls if starts_plain else None, require_starttls=starts_plain,
                       auth_require_tls=starts_plain, auth_required=True, authenticator=authenticate),
        "127.0.0.1", 0, ssl=None if starts_plain else tls)
    print(server.sockets[0].getsockname()[1], flush=True)
    await loop.run_in_executor(None, sys.stdin.read)


asyncio.run(main())
