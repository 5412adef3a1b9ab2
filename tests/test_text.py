import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnpost.errors import TurnpostError
from turnpost.text import clean, decode, read_file

TEXT = "Nazgûl: March to Helm\u2019s Deep\nSam:\tHide \n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "orders.txt").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_file(tmp_path / "orders.txt") == TEXT


def test_two_encodings_may_share_a_file():
    assert decode(TEXT.encode() + TEXT.encode("cp1252")) == TEXT * 2


def test_text_that_was_encoded_twice_is_mended():
    assert decode(TEXT.encode().decode("cp1252").encode()) == TEXT
    assert clean("SÃO PAULO, É\xa0Éowyn") == "SÃO PAULO, É Éowyn"


def test_invisible_marks_go_and_accents_are_composed():
    assert clean("\ufeffNaz\u200bg\xadu\u0302l\u202e\xa0flee\u2028\x1a") == "Nazgûl flee\n"


def test_a_terminals_colours_go():
    assert clean("\x1b[1;32m> APPROVE\x1b[0m") == "> APPROVE"


def test_a_heap_of_accents_goes_but_a_long_rule_stays():
    assert clean("a" + "\u0301\u0323" * 100 + "─" * 40) == "a" + "─" * 40


def test_an_unreadable_file_is_named(tmp_path):
    with pytest.raises(TurnpostError, match=r"Cannot read .*absent\.txt: No such file"):
        read_file(tmp_path / "absent.txt")


@given(st.binary(), st.sampled_from([None, "", "utf-7", "utf-16", "zlib", "idna", "\0", "é"]))
def test_any_bytes_give_text_that_can_be_stored(data, charset):
    assert not {0, 13} & set(decode(data, charset).encode())
