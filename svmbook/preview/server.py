"""Serve a site to this machine alone, with a script in each page that follows its changes."""

import hashlib
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

HOST = "127.0.0.1"
USUAL_PORT = 8765  # The same from run to run, so that an open tab and its answers carry on.
SCRIPT = Path(__file__).with_name("follow.js")
ASKING = "svm-preview"
WAITING = b"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Preview</title>
<body><p>This page has not been built. It will appear here if the book has it.</p></body></html>"""


@dataclass
class Status:
    """What every page shows on top."""

    doing: str = ""
    problem: str = ""


def _handler(site: Path, status: Status) -> type[SimpleHTTPRequestHandler]:
    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *given: Any) -> None:
            with suppress(ConnectionError):  # A reload cuts requests short.
                super().__init__(*given, directory=str(site))

        def log_message(self, *_: object) -> None:
            pass

        def end_headers(self) -> None:
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def parse_request(self) -> bool:
            # A page from elsewhere can point its own name at this address.
            is_sound = super().parse_request()
            if is_sound and self.headers.get("Host", "").split(":")[0] not in {HOST, "localhost"}:
                self.send_error(HTTPStatus.FORBIDDEN)
                return False
            return is_sound

        def do_GET(self) -> None:
            address, file = urlsplit(self.path), Path(self.translate_path(self.path))
            file = file / "index.html" if address.path.endswith("/") else file
            if file.suffix != ".html":
                return super().do_GET()
            try:
                page, code = file.read_bytes(), HTTPStatus.OK
            except (OSError, ValueError):
                page, code = WAITING, HTTPStatus.NOT_FOUND
            stamp = hashlib.sha256(page).hexdigest()
            if address.query == ASKING:
                # A page that is being written, or a site that is being moved, is no news.
                is_whole = code == HTTPStatus.OK and page.rstrip().endswith(b">")
                answer = asdict(status) | {"stamp": stamp * is_whole}
                return self._send(HTTPStatus.OK, "application/json", json.dumps(answer).encode())
            script = f'<script data-stamp="{stamp}">{SCRIPT.read_text("utf-8")}</script>'
            return self._send(code, "text/html; charset=utf-8", page + script.encode())

        def _send(self, code: HTTPStatus, kind: str, content: bytes) -> None:
            self.send_response(code)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    return Handler


@contextmanager
def serving(site: Path, status: Status) -> Iterator[str]:
    """Serve a folder, which need not exist yet, and give its address."""
    try:
        server = ThreadingHTTPServer((HOST, USUAL_PORT), _handler(site, status))
    except OSError:
        server = ThreadingHTTPServer((HOST, 0), _handler(site, status))
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}/"
        finally:
            server.shutdown()
