"""What the relay serves (`/` is the page, and `/socket` its WebSocket), and at what address."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from ipaddress import IPv4Address
from pathlib import Path
from urllib.parse import quote

import ifaddr
import segno
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from device.phones.relay.guards import is_own_page, machine_name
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
    # A browser sends nothing that follows the #, so the code is in no request.
    link = f"http://{host or '127.0.0.1'}:{port}/#code={code}"
    rows = segno.make_qr(link).matrix_iter(border=4)
    return Listening(host, port, link, tuple("".join(map(str, row)) for row in rows))


FOLDER = Path(__file__).with_name("page")
STYLES = ("style.css", "table.css")
NACL = "tweetnacl/nacl.min.js"  # The build fetches it: see pyproject.toml.
SCRIPTS = (NACL, "connection.js", "thumbs.js", "handset.js", "awake.js", "table.js", "joining.js")


@cache
def page() -> tuple[str, str]:
    """Its text, and a Content-Security-Policy that allows only its own style and script."""
    style = "\n".join(map(_read, STYLES))
    start = f'"use strict";\nconst BOX_NAME = "{quote(machine_name())}.local";'
    script = "\n".join([start, *map(_read, SCRIPTS)])
    text = _read("index.html").replace("/*STYLE*/", style).replace("/*SCRIPT*/", script)
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return text, policy


def route(connection: ServerConnection, request: Request) -> Response | None:
    host, port = connection.local_address[:2]
    if not is_own_page(request.headers, host, port):
        why = "The box answers only to its own names, so that no other site can reach it."
        return connection.respond(HTTPStatus.FORBIDDEN, f"{why}\nOpen http://{host}:{port}\n")
    path = request.path.partition("?")[0]
    if path == "/socket":
        return None
    if path != "/":
        return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
    text, policy = page()
    response = connection.respond(HTTPStatus.OK, text)
    del response.headers["Content-Type"]
    response.headers.update(
        {
            "Content-Type": "text/html; charset=utf-8",
            # Older Safaris do not count a WebSocket as 'self'.
            "Content-Security-Policy": f"{policy}; connect-src ws://{request.headers['Host']}",
            "Cache-Control": "no-cache",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }
    )
    return response


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
