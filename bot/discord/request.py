"""What someone asked to see, and how a message carries that so that its buttons need no memory.

The question's text is in the embeds' footers, and the rest is in each button's id.
"""

import re
import zlib
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from bot.discord.markdown import size

# "lb1" is the format's version. Ids on old messages must work for ever.
_ID = (
    r"lb1:(?P<press>{}):(?P<command>[a-z]+):(?P<view>[a-z0-9]+):(?P<page>[0-9]+):(?P<asker>[0-9]+):"
    r"(?P<check>[0-9a-f]*)"
)
BUTTON_ID = re.compile(_ID.format("open|turn|fix|again"))
MENU_ID = re.compile(_ID.format("menu"))

Press = Literal["open", "turn", "fix", "again", "menu"]

_FOOTER = 1000  # characters, which is at most 2,000 by any count
_GOES_ON = "…"
_MOST_CARRIED = 4200


class Request(Struct, frozen=True):
    command: str  # one of the bot's, or "auto" for the fitting one, or "inline" for [[Name]]
    text: str
    asker: int = 0
    view: str = "answer"  # or "why", "order", "board", "cards"; "fixed" and "pick0" to "pick3" with `check`
    page: int = 0
    check: str = ""  # the fingerprint of the fix that was chosen, or of the quiz that was shown

    def custom_id(self, press: Press) -> str:
        return f"lb1:{press}:{self.command}:{self.view}:{self.page}:{self.asker}:{self.check}"


def recovered(match: re.Match[str], footers: Iterable[str | None]) -> Request:
    text = ""
    for footer in filter(None, footers):
        text = text[:-1] + footer[1:] if text else footer
    return Request(
        match["command"], text, int(match["asker"]), match["view"], int(match["page"]), match["check"]
    )


def footers(text: str) -> list[str] | None:
    """The text in parts, marked where they meet since Discord trims spaces. None if it is too long."""
    if size(text) > _MOST_CARRIED:
        return None
    starts = range(0, len(text), _FOOTER)
    return [_GOES_ON * (at > 0) + text[at : at + _FOOTER] + _GOES_ON * (at < starts[-1]) for at in starts]


def fingerprint(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
