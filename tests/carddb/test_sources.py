import gzip
import json

import msgspec
import pytest

from carddb.sources import SourceError
from carddb.sources.files import records
from carddb.sources.scryfall import ScryfallCard, printings
from tests.carddb.samples import json_lines, library_from, record, two_faces

RECORDS = [record("Jötun Cub", cmc=1.5), record("Plain Bear")]
LINES = json_lines(RECORDS)


def cards_of(raw):
    return [printing.card for printing in printings(msgspec.convert(raw, ScryfallCard))]


SAVED = {
    "lines": LINES,
    "gzip": gzip.compress(LINES),
    "crlf, blank lines": b"\r\n" + LINES.replace(b"\n", b"\r\n\r\n"),
    "cr": LINES.replace(b"\n", b"\r"),
    "no last line end": LINES.strip(),
    "bom": b"\xef\xbb\xbf" + LINES,
    "utf-16": LINES.decode().encode("utf-16"),
    "utf-16 without bom, gzip": gzip.compress(LINES.decode().encode("utf-16-be")),
    "cp1252": LINES.decode().encode("cp1252"),
    "array": json.dumps(RECORDS).encode(),
    "indented array in utf-16": json.dumps(RECORDS, indent=2).encode("utf-16"),
    "indented objects": "\n".join(json.dumps(one, indent=2) for one in RECORDS).encode(),
    "a page of the API": json.dumps({"object": "list", "data": RECORDS}).encode(),
    "MTGJSON": json.dumps({"meta": {}, "data": {one["name"]: [one] for one in RECORDS}}).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, how):
    (tmp_path / "file").write_bytes(SAVED[how])
    assert list(records(tmp_path / "file")) == RECORDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<html><style>p {}</style></html>", "not JSON"),
        (b"PK\x03\x04", "zip archive"),
        (LINES[:-20], "cut short"),
        (json.dumps(RECORDS).encode()[:-20], "cut short"),
        (gzip.compress(LINES)[:-12], "cut short or corrupt"),
        (gzip.compress(LINES)[:-8] + bytes(8), "cut short or corrupt"),
    ],
    ids=range(7),
)
def test_a_broken_file_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(SourceError, match=cause):
        list(records(tmp_path / "file"))


@pytest.mark.parametrize(
    ("fields", "indicator"),
    [
        ({"mana_cost": "{2}{R}", "colors": []}, ""),  # devoid, already applied
        ({"mana_cost": "{4}", "colors": list("WUBRG"), "oracle_text": "It is all colors."}, ""),
        ({"mana_cost": "", "colors": list("WUBRG"), "oracle_text": "It is all colors."}, ""),
        ({"mana_cost": "", "colors": ["R", "U"], "color_indicator": ["R", "U"]}, "UR"),
        ({"mana_cost": "{0}", "colors": ["R"], "color_indicator": ["R"]}, "R"),
        ({"mana_cost": "", "colors": [], "color_indicator": ["G"]}, "G"),
        ({"mana_cost": "", "colors": ["G"]}, "G"),  # a token
        ({}, ""),
    ],
)
def test_the_colour_indicator_leaves_out_what_abilities_do(fields, indicator):
    assert cards_of(record("Cub", **fields))[0].faces[0].color_indicator == indicator
    card = cards_of(two_faces("transform", "Day", record("Night", **fields)))[0]
    assert [face.color_indicator for face in card.faces] == ["", indicator]


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"layout": "hologram"}, "paper"),
        ({"layout": "emblem"}, "token"),
        ({"layout": "front_card"}, "art"),
        ({"name": "A-Cub"}, "alchemy"),
        ({"set_type": "alchemy"}, "alchemy"),
        ({"digital": True, "legalities": {"vintage": "not_legal"}}, "alchemy"),
        ({"digital": True, "legalities": {"vintage": "restricted"}}, "paper"),
        ({"set_type": "funny"}, "joke"),
        ({"set_type": "funny", "set": "unf", "security_stamp": "acorn"}, "joke"),
        ({"set_type": "funny", "set": "unf", "security_stamp": "oval"}, "paper"),
        ({"set_type": "funny", "set": "unf", "legalities": {"vintage": "legal"}}, "paper"),
    ],
)
def test_kinds_of_card(fields, kind):
    assert cards_of(record("Cub") | fields)[0].kind == kind


@pytest.mark.parametrize("rank", [7, 7.0, "7", "n/a", None, 10**30])
def test_what_editors_and_exports_do_to_a_card_is_undone(rank):
    edited = record("Jo\u0308tun\u00a0Cub", oracle_text="It’s “big.”\r\nTrample", power=2, edhrec_rank=rank)
    (face,) = cards_of(edited)[0].faces
    assert (face.name, face.text, face.power) == ("Jötun Cub", 'It\'s "big."\nTrample', "2")


def test_pictures_come_from_the_face_or_else_the_card():
    back = record("Night", image_uris={"normal": "back.jpg"})
    raw = two_faces("transform", "Day", back, image_uris={"normal": "card.jpg"}, scryfall_uri="page?utm=x")
    (card,) = cards_of(raw)
    assert ([face.image for face in card.faces], card.url) == (["card.jpg", "back.jpg"], "page")


def test_of_several_printings_the_plain_english_one_is_kept_with_all_their_names(tmp_path):
    side = record("Cub", flavor_name="Tiny Terror")
    reversible = {"name": "Cub // Cub", "layout": "reversible_card", "card_faces": [side, side]}
    german = record("Cub", lang="de", printed_name="Junges", scryfall_uri="de")
    library = library_from(tmp_path, [reversible, german, record("Cub", scryfall_uri="en"), german])
    assert [(card.name, card.url) for card in library.cards()] == [("Cub", "en")]
    assert [library.find(name).name for name in ("tiny terror", "junges")] == ["Cub", "Cub"]


def test_a_reversible_card_is_the_card_on_each_side():
    raw = {"name": "Cub // Pup", "layout": "reversible_card", "card_faces": [record("Cub"), record("Pup")]}
    assert [(card.name, card.layout) for card in cards_of(raw)] == [("Cub", "normal"), ("Pup", "normal")]


def test_a_new_subtype_comes_from_the_cards(tmp_path):
    library = library_from(tmp_path, [record("Cub", "Creature — Quokka")])
    assert "Creature" in library.subtypes.get("quokka").card_types
