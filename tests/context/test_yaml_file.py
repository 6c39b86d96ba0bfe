import pytest
from pydantic import BaseModel

from contextlab import ContextLabError
from contextlab.context.yaml_file import read_yaml


class Sample(BaseModel, extra="forbid"):
    size: int


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "a.yaml").write_bytes(b"\xef\xbb\xbf\r\nsize: 3\r\n")
    assert read_yaml(tmp_path / "a.yaml", Sample).size == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"sise: 3", "sise: unknown field"),
        (b"size: big", "size: Input should be a valid integer"),
        (b"size: 1\nsize: 2", "'size' is given twice"),
        (b"size: [1\nx: 2", "line 2"),
        (b"", "expected `key: value` lines"),
        ("size: 3".encode("utf-16"), "not UTF-8"),
        (b"[" * 40 + b"]" * 40, "nested deeper"),
        (BOMB.encode(), "expands past"),
        (b"#" * 1_000_001, "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.yaml").write_bytes(content)
    with pytest.raises(ContextLabError, match=cause):
        read_yaml(tmp_path / "a.yaml", Sample)


class Nested(BaseModel):
    note: str = ""
    options: dict[str, int | list[int]] = {}


@pytest.mark.parametrize(
    "options",
    ["options:~{a: 1}", "options:\n~~a: 1", "options: {a:~1}", "options: {a: 1,~b: 2}", "options:\n  a: 1~",
     "options:\n  a:\n  -~1", "options:\n  b: 1\n~~a: 1", "options:\n  a: 1~# one", "options: {a: 1}\n~"],
)  # fmt: skip
@pytest.mark.parametrize(("space", "name"), [("\u00a0", "no-break space"), ("\u3000", "ideographic space")])
def test_a_space_that_yaml_takes_for_a_letter_is_named_with_its_line(tmp_path, options, space, name):
    text = f"note: größer\n{options}\n"
    (tmp_path / "a.yaml").write_text(text.replace("~", space), encoding="utf-8")
    with pytest.raises(ContextLabError, match=f"line {len(text.partition('~')[0].split(chr(10)))}: .*{name}"):
        read_yaml(tmp_path / "a.yaml", Nested)


@pytest.mark.parametrize(("written", "read"), [("8~kB", "8~kB"), ('"a:~b"', "a:~b"), ("a  #~b:~c", "a")])
def test_a_no_break_space_may_stand_in_words_quotes_and_comments(tmp_path, written, read):
    (tmp_path / "a.yaml").write_text(f"note: {written}".replace("~", "\u00a0"), encoding="utf-8")
    assert read_yaml(tmp_path / "a.yaml", Nested).note == read.replace("~", "\u00a0")
