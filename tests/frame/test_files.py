import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogap.errors import InputError, WriteError
from ontogap.files import decode, read_list, read_text, write_atomically


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode(), "notes.txt") == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(encoding):
    text = "Shepherd’s purse, by the café.\r\n"
    assert decode(text.encode(encoding), "notes.txt") == text


def test_a_list_leaves_out_comments_and_empty_lines(tmp_path):
    (tmp_path / "list.txt").write_bytes(b"\xef\xbb\xbf# Not ours\r\n\r\n  runner   bean \r\nkale")
    assert read_list(tmp_path / "list.txt") == ["runner bean", "kale"]


def test_errors_name_the_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt"):
        read_text(tmp_path / "absent.txt")
    with pytest.raises(WriteError, match=r"out\.txt was not written"):
        write_atomically(tmp_path / "no folder" / "out.txt", b"")


def test_a_write_goes_through_a_link_and_leaves_no_draft(tmp_path):
    (tmp_path / "real").write_bytes(b"old")
    (tmp_path / "link").symlink_to("real")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "real"]
