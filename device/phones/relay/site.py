"""The two routes: `/` is the whole page in one answer, and `/socket` is the WebSocket."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from device.phones.relay.guards import is_own_page

FOLDER = Path(__file__).with_name("page")
SCRIPTS = ("connection.js", "thumbs.js", "handset.js", "table.js", "joining.js")


@cache
def page() -> tuple[str, str]:
    """Its text, and a Content-Security-Policy that allows only its own style and script."""
    style, script = _read("style.css"), "\n".join(map(_read, SCRIPTS))
    text = _read("index.html").replace("/*STYLE*/", style).replace("/*SCRIPT*/", script)
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return text, policy


def route(connection: ServerConnection, request: Request) -> Response | None:
    if not is_own_page(request.headers, *connection.local_address[:2]):
        return connection.respond(HTTPStatus.FORBIDDEN, "Use the address that the box gave.\n")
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
