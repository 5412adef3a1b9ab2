"""Someone with a mail account, who reads over IMAP and writes over SMTP as a mail client would."""

import smtplib
from base64 import b64encode
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from turnpost.post.compose import POLICY
from turnpost.post.mailbox import Cursor, Mailbox
from turnpost.sandbox.servers import MailServers
from turnpost.sandbox.setup import JUDGE


class Received:
    """One of the judge's letters."""

    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        self.message = message_from_bytes(raw, policy=POLICY)
        self.subject = str(self.message["Subject"])
        self.kind = str(self.message["X-Turnpost-Kind"])
        self.turn = int(self.message.get("X-Turnpost-Turn", 0))
        body = self.message.get_body(("plain",))
        self.text: str = body.get_content().replace("\r\n", "\n") if body else ""

    @property
    def files(self) -> dict[str, bytes]:
        parts = (
            (part.get_filename(), part.get_payload(decode=True)) for part in self.message.walk()
        )
        return {name: data for name, data in parts if name and isinstance(data, bytes)}

    @property
    def html(self) -> str:
        """Its HTML part, if any, with the pictures put in so that a browser can show it."""
        body = self.message.get_body(("html",))
        page: str = body.get_content() if body else ""
        for part in self.message.walk():
            if cid := part["Content-ID"]:
                data = b64encode(part.get_content()).decode()
                page = page.replace(f"cid:{cid[1:-1]}", f"data:image/png;base64,{data}")
        return page


def letter(sender: str, text: str, subject: str = "", to: Received | None = None) -> EmailMessage:
    """A new letter, or a reply that quotes the one it answers."""
    message = EmailMessage(policy.SMTP.clone(header_factory=POLICY.header_factory))
    message["From"], message["To"] = sender, JUDGE
    message["Subject"] = subject or (f"Re: {to.subject}" if to else "")
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain="sandbox.test")
    if to:
        message["In-Reply-To"] = to.message["Message-ID"]
        quote = "".join(f"> {line}\n" for line in to.text.splitlines())
        text = f"{text}\n\nOn {to.message['Date']}, {JUDGE} wrote:\n{quote}"
    message.set_content(text)
    return message


class Correspondent:
    def __init__(self, servers: MailServers, address: str) -> None:
        self.address = address
        self._smtp = (servers.host, servers.smtp_port)
        self._mailbox = Mailbox(servers.imap_settings(address))
        self._cursors: dict[str, Cursor] = {}

    def new_mail(self) -> list[Received]:
        arrivals = self._mailbox.fetch(self._cursors).arrivals
        self._cursors |= {arrival.folder: arrival.cursor for arrival in arrivals}
        return [Received(arrival.raw) for arrival in arrivals]

    def send(self, text: str, subject: str = "", to: Received | None = None) -> EmailMessage:
        message = letter(self.address, text, subject, to)
        with smtplib.SMTP(*self._smtp, local_hostname="sandbox.test") as smtp:
            smtp.send_message(message)
        return message

    def close(self) -> None:
        self._mailbox.close()
