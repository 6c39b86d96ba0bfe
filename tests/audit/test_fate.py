import pytest

from contextlab.audit.fate import fates
from contextlab.audit.subjects import Category, Subject


@pytest.mark.parametrize(
    ("name", "summary", "verdict"),
    [
        ("8042", "It listens on 8042.", "verbatim"),
        ("8042", "Build 180425 passed.", "lost"),
        ("8042", "The service is at 8024.", "altered"),
        ("8042", "The service is at 9000, as before.", "lost"),
        ("v1.2", "Tagged v1.2.3.", "lost"),
        ("eu-west", "Moved to eu-west-2.", "lost"),
        ("/home/me/app/src/main.py", "Edited `src/main.py`.", "paraphrased"),
        ("/home/me/app/src/main.py", "Edited tools/main.py.", "lost"),
        ("https://example.org/pull/175", "Opened #175.", "paraphrased"),
        ("load_all()", "Calls load_all twice.", "paraphrased"),
    ],
)
def test_an_identifier_survives_only_as_itself(name, summary, verdict):
    source = f"The service is at {name}."
    subject = Subject(Category.IDENTIFIER, name, "user", 0, "the user gave it", source=source)
    before = [{"role": "user", "content": f"{source} The old one was 9000."}]
    (finding,) = fates([subject], [{"role": "assistant", "content": summary}], None, before)
    assert finding.verdict == verdict
