"""An HTTPS server that demands a client certificate. Usage: tls_server.py CERTIFICATE KEY TRUSTED_CLIENT

It prints its port, and answers each request with the serial number of the certificate that it was shown.
"""

import http.server
import socket
import ssl
import sys


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"serial " + self.request.getpeercert()["serialNumber"].encode())


tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain(sys.argv[1], sys.argv[2])
tls.load_verify_locations(sys.argv[3])
tls.verify_mode = ssl.CERT_REQUIRED
listener = socket.create_server(("127.0.0.1", 0))
print("port", listener.getsockname()[1], file=sys.stderr, flush=True)
while True:
    connection, peer = listener.accept()
    with connection.dup() as lingering:
        try:
            with tls.wrap_socket(connection, server_side=True) as secured:
                Handler(secured, peer, None)
            lingering.shutdown(socket.SHUT_WR)
        except ssl.SSLError:
            # Closing on unread bytes would reset the connection before the client has read the alert.
            while lingering.recv(4096):
                pass
