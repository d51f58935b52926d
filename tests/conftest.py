"""What every test shares: the two libraries, and guards that keep tests off real data and the network."""

import ipaddress
import os
import socket
from collections.abc import Iterator
from pathlib import Path

import pytest

from carddb.library import Library, open_library
from carddb.update import update_from


def _check_loopback(host: object) -> None:
    name = host.decode() if isinstance(host, bytes) else str(host)
    try:
        allowed = host is None or name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        allowed = False
    if not allowed:
        pytest.fail(f"a test tried to reach {name}")


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """The sockets of this process stay on loopback. Child processes inherit the empty data folder."""
    connect, resolve = socket.socket.connect, socket.getaddrinfo

    def guarded_connect(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            _check_loopback(address[0])
        return connect(self, address)

    def guarded_resolve(host, *arguments, **options):
        _check_loopback(host)
        return resolve(host, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            is_setting = name.startswith(("LAYERBOT_", "DISCORD_")) and name != "LAYERBOT_TEST_POOL"
            if is_setting or name.lower().endswith("_proxy"):
                patch.delenv(name)
        patch.setenv("LAYERBOT_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setattr(socket.socket, "connect", guarded_connect)
        patch.setattr(socket, "getaddrinfo", guarded_resolve)
        yield


@pytest.fixture(scope="session")
def starter(tmp_path_factory: pytest.TempPathFactory) -> Library:
    return open_library(tmp_path_factory.mktemp("starter"))


@pytest.fixture(scope="session")
def pool_folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A data folder with the full pool, to be read only."""
    saved = os.environ.get("LAYERBOT_TEST_POOL")
    if not saved:
        pytest.skip("set LAYERBOT_TEST_POOL to a folder for `layerbot update --from` to test on every card")
    folder = tmp_path_factory.mktemp("pool")
    outcomes = update_from(Path(saved), folder)
    assert outcomes[0].state == "updated", outcomes
    return folder


@pytest.fixture(scope="session")
def pool(pool_folder: Path) -> Library:
    return open_library(pool_folder)
