"""The address to give to guests. It is read from the interfaces, so nothing is sent."""

from ipaddress import IPv4Address

import ifaddr
import segno

from device.phones.relay.wire import EVERY_ADDRESS, Listening

# Containers, virtual machines and VPNs, which no guest can reach.
UNREACHABLE = ("docker", "br-", "veth", "virbr", "vm", "virtual", "hyper-v", "tun", "utun", "wg")


def own_address() -> str:
    """Empty if the machine is on no network."""
    found = [
        (adapter.nice_name.lower().startswith(UNREACHABLE), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(found, key=lambda ranked: ranked[:2])[2] if found else ""


def guests_host(bound: str) -> str:
    return own_address() if bound == EVERY_ADDRESS else bound


def invitation(host: str, port: int, code: str) -> Listening:
    link = f"http://{host or '127.0.0.1'}:{port}/?code={code}"
    rows = segno.make_qr(link).matrix_iter(border=4)
    return Listening(host, port, link, tuple("".join(map(str, row)) for row in rows))
