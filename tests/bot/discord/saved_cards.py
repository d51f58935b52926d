"""A folder for `layerbot update --from`, with one made-up card."""

import json


def saved_cards(parent):
    card = {
        "oracle_id": "ox", "name": "Test Ox", "layout": "normal", "lang": "en", "mana_cost": "{G}",
        "type_line": "Creature — Ox", "oracle_text": "", "power": "7", "toughness": "9",
    }  # fmt: skip
    folder = parent / "saved"
    folder.mkdir()
    (folder / "oracle-cards.jsonl").write_text(json.dumps(card))
    return folder
