"""Signs letters with DKIM, and stands in for the DNS that publishes the keys."""

import base64
import functools

import dkim
from cryptography.hazmat.primitives.asymmetric import ed25519, rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

HEADERS = ("From", "To", "Subject", "Date")


@functools.cache
def key_pair(kind):
    """A private key as dkimpy and OpenDKIM read it, and its DNS record."""
    if kind == "ed25519":
        key = ed25519.Ed25519PrivateKey.generate()
        private = base64.b64encode(key.private_bytes_raw())
        public = key.public_key().public_bytes_raw()
    else:
        key = rsa.generate_private_key(65537, 1024)
        private = key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption())
        public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return private, f"v=DKIM1; k={kind}; p=".encode() + base64.b64encode(public)


def signed(raw, domain, headers=HEADERS, algorithm="rsa-sha256", **options):
    """The selector is the kind of key."""
    kind = algorithm.partition("-")[0]
    signature = dkim.sign(
        raw,
        kind.encode(),
        domain.encode(),
        key_pair(kind)[0],
        include_headers=[name.encode() for name in headers],
        signature_algorithm=algorithm.encode(),
        **options,
    )
    return signature + raw


def published(name, timeout):
    """In place of `dkim.dnsplug.get_txt`: every domain has both keys."""
    return key_pair(name.partition(b".")[0].decode())[1]
