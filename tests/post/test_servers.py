"""What the sandbox's IMAP server tells a mail client."""

from imapclient import IMAPClient

from tests.post.letters import letter, multipart
from turnpost.sandbox.servers import MailServers


def test_a_letters_structure_names_its_attachments():
    picture = letter("x", "image/png", 'Content-Disposition: attachment; filename="map.png"\n')
    with MailServers({"bo@example.org": "word"}) as servers:
        servers.deliver("bo@example.org", multipart(letter("Hello", head=""), picture))
        with IMAPClient(servers.host, servers.imap_port, ssl=False) as client:
            client.login("bo@example.org", "word")
            client.select_folder("INBOX")
            (fetched,) = client.fetch(client.search(), ["BODYSTRUCTURE"]).values()
    assert (b"attachment", (b"filename", b"map.png")) in fetched[b"BODYSTRUCTURE"][0][1]
