"""A broken config names its fault, and a known provider needs no `authserv_id`."""

import pytest
from click.testing import CliRunner

from turnpost.cli import main
from turnpost.errors import TurnpostError
from turnpost.host.config import load_config

TOP = 'address = "judge@example.org"\ngamesmasters = ["gm@example.org"]\n'
IMAP = '[imap]\nhost = "imap.example.org"\nuser = "judge"\npassword = "hunter2"\n'
SMTP = '[smtp]\nhost = "smtp.example.org"\n'
SOUND = TOP + IMAP + SMTP


def load(folder, text):
    (folder / "config.toml").write_text(text)
    return load_config(folder / "config.toml")


BROKEN = {
    "address is missing": "",
    "The table [smtp] is missing": TOP + IMAP,
    "put host under [imap] or [smtp]": SOUND.replace("[imap]", ""),
    "the [table] line above it is missing": SOUND.replace("[smtp]", ""),
    "smtp must be a [table], not a list": SOUND.replace("[smtp]", "[[smtp]]"),
    "gamesmasters must be a list": SOUND.replace('["gm@example.org"]', '"gm@example.org"'),
    "gamesmasters is empty": SOUND.replace('"gm@example.org"', ""),
    "imap.password must be text in quotation marks": SOUND.replace('"hunter2"', "2"),
    "smtp.port must be a whole number, not text": SOUND + 'port = "587"',
    "smtp.port must be at most 65535": SOUND + "port = 70000",
    'smtp.security must be "tls", "starttls" or "none"': SOUND + 'security = "ssl"',
    "smtp.prot is not a setting. Did you mean port?": SOUND + "prot = 587",
    "smtp: host must be a bare name": SOUND.replace("smtp.example.org", "smtp.example.org:587"),
    "imap: host must be a bare name": SOUND.replace("imap.example.org", "imap..example.org"),
    "smtp.ca_file: ~no-such-user is no user's home": SOUND + 'ca_file = "~no-such-user/ca.pem"',
    "database: ~no-such-user is no user's home": 'database = "~no-such-user/a.db"\n' + SOUND,
    "database must name a file": 'database = "."\n' + SOUND,
    "config.toml is a file, not a folder": 'database = "config.toml/a.db"\n' + SOUND,
    "database holds a control character": 'database = "C:\\temp\\new.db"\n' + SOUND,
    "backslashes in single quotation marks": 'database = "C:\\Users\\a.db"\n' + SOUND,
    "variants: there is no folder": 'variants = "config.toml"\n' + SOUND,
    "templates: cannot use": f'templates = "{"x" * 5000}"\n' + SOUND,
    "name must be one line": 'name = "a\\nb"\n' + SOUND,
    "authserv_id must be one name": 'authserv_id = "mx.example.org; dmarc=pass"\n' + SOUND,
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_config_names_its_fault_and_no_password(fault, tmp_path):
    with pytest.raises(TurnpostError) as raised:
        load(tmp_path, BROKEN[fault])
    assert str(raised.value).startswith(f"{tmp_path / 'config.toml'}: ")
    assert fault in str(raised.value) and "hunter2" not in str(raised.value)


def test_a_folder_is_no_config(tmp_path):
    with pytest.raises(TurnpostError, match="Is a directory"):
        load_config(tmp_path)


@pytest.mark.parametrize("host", ["localhost", "::1", "192.0.2.1", "mail.exämple.org."])
def test_any_name_or_number_is_a_host(host, tmp_path):
    assert load(tmp_path, SOUND.replace("smtp.example.org", host)).smtp.host == host


@pytest.mark.parametrize(
    ("host", "authserv_id"),
    [
        ("IMAP.Gmail.com", "mx.google.com"),
        ("imap.fastmail.com", "*.messagingengine.com"),
        ("outlook.office365.com", "spf=*"),
        ("imap.mail.me.com", "*.icloud.com"),
        ("imap.mail.yahoo.com", "*.yahoo.com"),
        ("mail.mailo.com", None),
        ("imap.gmail.com.example.org", None),
    ],
)
def test_what_init_writes_believes_only_a_provider_that_marks_every_letter(
    host, authserv_id, tmp_path
):
    path = tmp_path / "config.toml"
    CliRunner().invoke(main, ["init", "--imap", host, "--config", str(path)])
    assert load_config(path).authserv_id == authserv_id
    assert load(tmp_path, f'authserv_id = "mine"\n{path.read_text()}').authserv_id == "mine"
