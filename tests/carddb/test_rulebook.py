import gzip

import pytest

from carddb.rulebook import rule_number
from carddb.sources import SourceError
from carddb.sources.rules import read_rules
from tests.carddb.samples import RULES


def read(tmp_path, content):
    (tmp_path / "rules").write_bytes(content)
    return read_rules(tmp_path / "rules")


def test_rules_examples_glossary_and_date(tmp_path):
    text = read(tmp_path, RULES.encode())
    assert text.date == "March 3, 2031"
    assert " ".join(text.rules) == "1 100 100.1 100.1a 100.1b 100.2 100.10 2 702 702.1 702.2 702.2a 702.2aa"
    assert text.rules["100.1a"] == "A player may bring snacks.\nExample: Ann brings “crisps.”"
    assert text.rules["100.1b"] == "Snacks aren’t permanents.\nThey can’t be tapped either."
    assert list(text.glossary) == ["Hovering", "Snack, Snacking (Obsolete)"]
    assert (
        text.glossary["Snack, Snacking (Obsolete)"] == "1. Food at the table.\n2. To eat it. See rule 100.1a."
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n", " \n"])
def test_every_encoding_and_line_end(tmp_path, encoding, line_end):
    saved = RULES.replace("\n", line_end).encode(encoding)
    assert read(tmp_path, saved) == read(tmp_path, gzip.compress(saved)) == read(tmp_path, RULES.encode())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not the Comprehensive Rules"),
        ("<html>Magic: The Gathering</html>", "no numbered rules"),
        (RULES[: RULES.index("702.2a")], "cut short"),
        (RULES[: RULES.index("2. To eat")], "cut short"),
    ],
    ids=range(4),
)
def test_what_is_not_the_whole_rules_is_refused(tmp_path, text, cause):
    with pytest.raises(SourceError, match=cause):
        read(tmp_path, text.encode())


@pytest.mark.parametrize(
    "typed",
    ["613.8a", "613.8A.", " CR 613.8a ", "rule 613.8 a", "613,8a", "613.8.a", "613.8(a)", "６１３.８a"],
)
def test_numbers_as_typed(typed):
    assert rule_number(typed) == "613.8a"


@pytest.mark.parametrize("typed", ["", "flying", "2 damage", "100 life", "7b"])
def test_what_is_no_number(typed):
    assert rule_number(typed) is None
