"""`layerbot invite`: the links that add the bot, asking for the least that it needs."""

import base64
import os
import re
import sys

from bot.discord.settings import BAD_SETTING, SettingError, read_token

# Each permission with its bit. The numbers are here so that this command need not load discord.py.
PERMISSIONS = {
    "view_channel": 10, "send_messages": 11, "embed_links": 14, "read_message_history": 16,
    "send_messages_in_threads": 38,
}  # fmt: skip
_ID = re.compile(r"[0-9]{15,22}")
_WHERE = "It is on the General Information page at https://discord.com/developers/applications."


def main(application_id: str | None) -> int:
    """Without an id, takes the one that the token begins with. Nothing is sent to Discord."""
    known = _id_in_token() if application_id is None else application_id.strip()
    if not _ID.fullmatch(known):
        problem = (
            "Give the application's id, as in `layerbot invite 123456789012345678`, or set DISCORD_TOKEN."
            if application_id is None
            else "That is not an application's id, which is a number of about 19 digits."
        )
        print(problem, _WHERE, file=sys.stderr)
        return BAD_SETTING
    link = f"https://discord.com/oauth2/authorize?client_id={known}"
    permissions = sum(1 << bit for bit in PERMISSIONS.values())
    print(f"Add to a server:\n  {link}&scope=bot+applications.commands&permissions={permissions}")
    print(f"Add to your own account:\n  {link}&scope=applications.commands&integration_type=1")
    return 0


def _id_in_token() -> str:
    try:
        return base64.urlsafe_b64decode(read_token(os.environ).partition(".")[0] + "==").decode()
    except (SettingError, ValueError):
        return ""
