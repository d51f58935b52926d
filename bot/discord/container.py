"""What the container runs: `python -m bot.discord.container serve`, and `check` as its health check."""

import http.client
import os
import signal
import sys
import time

from bot.discord.settings import BAD_SETTING, SettingError, read_settings


def serve() -> int:
    """After a wrong setting or token it waits, unhealthy, since Docker would restart it for ever."""
    from bot.discord.serve import main

    status = main()
    if status == BAD_SETTING:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(status))
        print("Not trying again. Mend the setting, then start the container afresh.", file=sys.stderr)
        while True:
            time.sleep(1)
    return status


def check() -> int:
    """0 if /healthz says that all is well, or is switched off."""
    try:
        address = read_settings(os.environ).health
        if address is None:
            return 0
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address[0], address[0])
        connection = http.client.HTTPConnection(host, address[1], timeout=5)
        connection.request("GET", "/healthz")
        response = connection.getresponse()
        print(response.read().decode())
    except (SettingError, OSError, http.client.HTTPException) as error:
        print(error)
        return 1
    return int(response.status != 200)


if __name__ == "__main__":
    sys.exit(check() if sys.argv[1:] == ["check"] else serve())
