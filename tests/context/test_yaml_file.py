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
