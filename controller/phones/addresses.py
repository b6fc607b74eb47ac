"""The address at which phones can reach this computer. It is read from the interfaces, with nothing sent."""

import os
import socket
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple

import psutil

from model.errors import InputError, quoted
from model.files.field import Field
from model.language import _

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642

_CHOSEN = "PLYGROUND_LISTEN"
# Likeliest first. Nothing else is offered, so that a table is never put on the open internet by default.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# How Linux, macOS and Windows name the interfaces of containers, virtual machines and VPNs.
_VIRTUAL_STARTS = (
    "br-",
    "bridge",
    "docker",
    "lxc",
    "lxd",
    "ppp",
    "tap",
    "tun",
    "utun",
    "veth",
    "virbr",
    "wg",
    "zt",
)
_VIRTUAL_PARTS = ("tailscale", "vbox", "virtual", "vmnet", "vpn", "wireguard", "zerotier")
_VIRTUALBOX = IPv4Network("192.168.56.0/24")  # Windows calls its adapter just "Ethernet 2"


class Interface(NamedTuple):
    name: str
    address: str


def home_interfaces() -> list[Interface]:
    """Those that are up and have a private address, the likeliest first; or the one in PLYGROUND_LISTEN."""
    if chosen := Field(os.environ.get(_CHOSEN), _CHOSEN):
        return [Interface(_CHOSEN, chosen.parse(parse_address))]
    is_up = {name: status.isup for name, status in psutil.net_if_stats().items()}
    ranked = [
        (_is_virtual(name, address), rank, Interface(name, entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and is_up.get(name)
        for rank, network in enumerate(_HOME_NETWORKS)
        if (address := IPv4Address(entry.address)) in network
    ]
    return [interface for *_rank, interface in sorted(ranked)]


def home_address() -> str:
    """Loopback, if this computer is on no home network."""
    return next((interface.address for interface in home_interfaces()), LOOPBACK)


def parse_address(text: str) -> str:
    try:
        return LOOPBACK if text.strip().lower() == "localhost" else str(ip_address(text.strip()))
    except ValueError:
        message = _("{text} is not an IP address. Give one of this computer's, such as 192.168.1.20.")
        raise InputError(message.format(text=quoted(text))) from None


def origin_of(address: str, port: int) -> str:
    """How the links to a server that listens there begin."""
    host = home_address() if ip_address(address).is_unspecified else address
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_virtual(name: str, address: IPv4Address) -> bool:
    name = name.lower()
    return (
        name.startswith(_VIRTUAL_STARTS) or any(p in name for p in _VIRTUAL_PARTS) or address in _VIRTUALBOX
    )
