"""TLS, certificates and every way to give a secret, for both protocols."""

import shlex
import ssl
import subprocess
import sys
from contextlib import ExitStack

import pytest
import trustme
from msgspec.structs import replace

from tests.post.submission import Submission
from turnpost.errors import TurnpostError
from turnpost.post.mailbox import Mailbox
from turnpost.post.sender import Sender, ServerDown
from turnpost.post.settings import ImapSettings, SmtpSettings

RAW = b"Subject: hello\r\n\r\nHello\r\n"


def use(settings):
    """Log in and do one thing."""
    if isinstance(settings, ImapSettings):
        with Mailbox(settings) as mailbox:
            assert set(mailbox.ends()) == {"INBOX", "Junk"}
    else:
        with Sender(settings) as sender:
            sender.send(settings.user, settings.user, RAW)


def printing(text):
    return shlex.join([sys.executable, "-I", "-S", "-c", f"print({text!r})"])


@pytest.fixture(params=["imap", "smtp"])
def settings_for(request, dovecot, judge):
    with ExitStack() as stack:

        def settings_for(security="tls"):
            if request.param == "imap":
                return dovecot.imap_settings(judge, security)
            smtp = Submission(dovecot.accounts, dovecot.deliver, dovecot.authority, security)
            return stack.enter_context(smtp).smtp_settings(judge, dovecot.ca_file)

        yield settings_for


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_a_certificate_must_be_trusted_and_bear_the_hosts_name(settings_for, security, tmp_path):
    settings = settings_for(security)
    use(settings)
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    for wrong in ({"ca_file": None}, {"ca_file": f"{tmp_path}/other.pem"}, {"host": "localhost"}):
        with pytest.raises(TurnpostError, match=r"certificate .* is not trusted"):
            use(replace(settings, **wrong))


def test_a_ca_file_that_is_set_and_fails_is_not_asked_for_again(settings_for, tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    with pytest.raises(TurnpostError, match=r"ca_file must hold its issuer"):
        use(replace(settings_for(), ca_file=f"{tmp_path}/other.pem"))


def test_a_home_made_ca_with_no_key_usage_is_trusted_as_a_ca_file(tmp_path, monkeypatch):
    key, ca_file, me = tmp_path / "ca.key", tmp_path / "ca.pem", "judge@example.org"
    make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=Home"
    subprocess.run([*make.split(), "-keyout", key, "-out", ca_file], check=True)
    authority = trustme.CA.from_pem(ca_file.read_bytes(), key.read_bytes())
    usual, sent = ssl.create_default_context, []

    def as_in_python_3_13(*purpose, **options):
        context = usual(*purpose, **options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
    with Submission({me: "word"}, lambda to, raw: sent.append(to), authority) as smtp:
        settings = smtp.smtp_settings(me, str(ca_file))
        use(settings)
    assert sent == [me]
    assert replace(settings, ca_file=None).tls_context().verify_flags & ssl.VERIFY_X509_STRICT


def test_tls_on_a_starttls_port_names_the_usual_pairs(settings_for):
    with pytest.raises(TurnpostError, match='goes with "tls"'):
        use(replace(settings_for("starttls"), security="tls"))


def test_starttls_on_a_tls_port_names_the_usual_pairs(settings_for):
    with pytest.raises(TurnpostError, match='goes with "tls"'):
        use(replace(settings_for("tls"), security="starttls", timeout_seconds=0.3))


def test_no_password_goes_to_a_server_that_offers_no_starttls(sandbox, judge):
    smtp = replace(sandbox.smtp_settings(), user=judge, password="x")
    for settings in (sandbox.imap_settings(judge), smtp):
        with pytest.raises(TurnpostError, match="does not offer STARTTLS, so no password was sent"):
            use(replace(settings, security="starttls"))


@pytest.mark.parametrize("host", ["mail.example.org", "192.0.2.1", "localhost.example.org"])
def test_tls_is_required_off_this_machine(host):
    with pytest.raises(ValueError, match="only on this machine"):
        SmtpSettings(host=host, security="none")


@pytest.mark.parametrize("way", ["file", "env", "command"])
def test_a_password_can_come_from_elsewhere(settings_for, way, tmp_path, monkeypatch):
    settings = settings_for()
    (tmp_path / "secret").write_text(f"{settings.password}\r\n", encoding="utf-16")
    monkeypatch.setenv("SECRET", settings.password)
    monkeypatch.chdir(tmp_path)
    source = {"file": "secret", "env": "SECRET", "command": printing(settings.password)}[way]
    use(replace(settings, password=None, **{f"password_{way}": source}))


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_xoauth2_takes_its_token_from_a_command(settings_for, security):
    settings = settings_for(security)
    use(replace(settings, password=None, oauth2_command=printing(settings.password)))
    with pytest.raises(TurnpostError, match=r"refused the login.*oauth2_command"):
        use(replace(settings, password=None, oauth2_command=printing("expired")))


def test_a_token_is_never_sent_as_a_password(dovecot, judge):
    with Submission(dovecot.accounts, dovecot.deliver, dovecot.authority) as smtp:
        settings = smtp.smtp_settings(judge, dovecot.ca_file)
        use(replace(settings, password=None, oauth2_command=printing(settings.password)))
    assert smtp.logins == ["XOAUTH2"]


def test_a_wrong_password_is_named_but_not_shown(settings_for):
    settings = replace(settings_for(), password="hunter2")
    with pytest.raises(TurnpostError, match=r"refused the login.*\.password") as refusal:
        use(settings)
    assert "hunter2" not in f"{refusal.value} {settings!r}"


def test_a_password_may_have_accents(dovecot):
    use(dovecot.imap_settings("accents@example.org"))
    with Submission(dovecot.accounts, dovecot.deliver, dovecot.authority) as smtp:
        use(smtp.smtp_settings("accents@example.org", dovecot.ca_file))


def test_a_server_that_wants_a_login_or_another_sender_stops_all_mail(dovecot, judge):
    with Submission(dovecot.accounts, dovecot.deliver, dovecot.authority) as smtp:
        settings = smtp.smtp_settings(judge, dovecot.ca_file)
        with Sender(settings) as sender, pytest.raises(ServerDown, match="must belong"):
            sender.send("other@example.org", judge, RAW)
        anonymous = replace(settings, user=None, password=None)
        with Sender(anonymous) as sender, pytest.raises(ServerDown, match="wants a login"):
            sender.send(judge, judge, RAW)


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ({"password_file": "absent.txt"}, "smtp.password_file: Cannot read absent.txt"),
        ({"password_env": "NOT_SET_HERE"}, "smtp.password_env: The variable NOT_SET_HERE is not"),
        ({"password_command": "false"}, "smtp.password_command: The command failed with status 1"),
        ({"password_command": "true"}, "smtp.password_command: It is empty"),
        ({"password_command": "echo 'x"}, "unclosed quotation mark"),
        ({"oauth2_command": "./absent"}, "smtp.oauth2_command: The command cannot be run"),
        ({"oauth2_command": "sleep 30", "timeout_seconds": 0.05}, "more than 0.05 seconds"),
    ],
)
def test_a_secret_that_cannot_be_had_names_its_key(source, why):
    with pytest.raises(TurnpostError, match=why):
        SmtpSettings(host="127.0.0.1", user="judge", **source).secret()
