"""The `authserv_id` of each provider that marks every letter from outside, by its IMAP host."""

from turnpost.post.authentication import MICROSOFT

AUTHSERV_IDS = {
    "imap.gmail.com": "mx.google.com",
    "imap.googlemail.com": "mx.google.com",
    "imap.fastmail.com": "*.messagingengine.com",
    "mail.messagingengine.com": "*.messagingengine.com",
    "outlook.office365.com": MICROSOFT,
    "imap-mail.outlook.com": MICROSOFT,
    "imap.mail.me.com": "*.icloud.com",
    "imap.mail.yahoo.com": "*.yahoo.com",
    "imap.aol.com": "*.yahoo.com",
}
