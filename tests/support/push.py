"""A push service on loopback, which checks who signed a message and decrypts it as a browser would."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.browsers, self.messages, self.status = {}, Queue(), 201
        self.awake = threading.Event()
        self.awake.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.awake.set()
        self.shutdown()
        super().__exit__(*error)

    def subscription(self):
        """What a browser would give its page."""
        key, auth, path = ec.generate_private_key(ec.SECP256R1()), os.urandom(16), f"/{len(self.browsers)}"
        self.browsers[path] = key, auth
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(auth)}
        return {"endpoint": self.url + path, **keys}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        vapid = dict(part.strip().split("=") for part in self.headers["Authorization"][6:].split(","))
        signer = ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_base64_decode(vapid["k"])
        )
        jwt.decode(vapid["t"], signer, algorithms=["ES256"], audience=service.url)
        key, auth = service.browsers[self.path]
        message = json.loads(http_ece.decrypt(body, private_key=key, auth_secret=auth))
        service.messages.put(message | {"signer": vapid["k"], "ttl": int(self.headers["TTL"])})
        service.awake.wait()
        self.send_response(service.status)
        self.send_header("Location", self.path)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *line):
        pass
