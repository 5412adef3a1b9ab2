"""Stands on loopback before the sandbox's IMAP server, and refuses the commands it is told to."""

import re
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def refusing(servers, refusals):
    """Yields its port. `refusals` maps a pattern for "folder command" to the words after NO.

    With None for the words, it hangs up.
    """

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            self.folder, client, unsent = "", self.request, b""
            with suppress(OSError), socket.create_connection(address) as server:
                for each in (client, server):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                while True:
                    source = select.select([client, server], [], [])[0][0]
                    if not (data := source.recv(65536)):
                        return
                    if source is server:
                        client.sendall(data)
                        continue
                    *lines, unsent = (unsent + data).split(b"\r\n")
                    for line in lines:
                        self.pass_on(line.decode(), server)

        def pass_on(self, line, server):
            tag, _, command = line.partition(" ")
            if opened := re.match(r'EXAMINE "?(\w+)', command):
                self.folder = opened[1]
            for pattern, words in list(refusals.items()):
                if re.match(pattern, f"{self.folder} {command}"):
                    if words is None:
                        raise ConnectionAbortedError
                    return self.request.sendall(f"{tag} NO {words}\r\n".encode())
            return server.sendall(f"{line}\r\n".encode())

    address = (servers.host, servers.imap_port)
    with socketserver.ThreadingTCPServer((servers.host, 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
