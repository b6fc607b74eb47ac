import socket
from types import SimpleNamespace

import psutil
import pytest

from controller.phones.addresses import home_address, home_interfaces, origin_of
from model.errors import InputError


@pytest.fixture
def interfaces(monkeypatch):
    """Made-up interfaces. Nothing listens at these addresses, and nothing is sent to them."""
    monkeypatch.delenv("PLYGROUND_LISTEN")

    def interfaces(addresses, down=()):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET6 if ":" in a else socket.AF_INET, address=a)]
            for name, a in addresses.items()
        }
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(
            psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n not in down) for n in entries}
        )

    return interfaces


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        (
            {"lo": "127.0.0.1", "docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlp2s0": "10.0.0.7"},
            "wlp2s0",
        ),
        ({"bridge100": "192.168.64.1", "utun3": "10.8.0.2", "en0": "172.20.10.2"}, "en0"),
        ({"Ethernet 2": "192.168.56.1", "vEthernet (WSL)": "172.28.0.1", "Wi-Fi": "192.168.1.20"}, "Wi-Fi"),
        ({"VMware Network Adapter VMnet8": "192.168.8.1", "Wi-Fi": "10.0.0.7", "six": "fe80::1"}, "Wi-Fi"),
    ],
)
def test_the_home_network_comes_before_virtual_ones(interfaces, addresses, chosen):
    interfaces(addresses)
    assert home_address() == addresses[chosen]
    assert origin_of("0.0.0.0", 80) == f"http://{addresses[chosen]}:80"


def test_no_public_unconfigured_or_unplugged_address_is_offered(interfaces):
    interfaces({"eth0": "203.0.113.9", "eth1": "169.254.3.4", "eth2": "192.168.1.5"}, down=["eth2"])
    assert (home_interfaces(), home_address()) == ([], "127.0.0.1")


def test_the_environment_may_choose(interfaces, monkeypatch):
    interfaces({"wlan0": "192.168.1.5"})
    monkeypatch.setenv("PLYGROUND_LISTEN", "::1")
    assert origin_of(home_address(), 80) == "http://[::1]:80"
    monkeypatch.setenv("PLYGROUND_LISTEN", "wifi")
    with pytest.raises(InputError, match="PLYGROUND_LISTEN: 'wifi' is not an IP address"):
        home_address()
