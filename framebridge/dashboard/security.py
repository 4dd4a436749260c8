"""Keep other websites, and people without the password, away from the dashboard."""

import hmac
import ipaddress
from collections.abc import Sequence

from flask import Flask, Response, request


def is_loopback(host: str) -> bool:
    """
    >>> [is_loopback(host) for host in ("localhost", "::1", "0.0.0.0", "localhost.example.org")]
    [True, True, False, False]
    """
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def protect(server: Flask, password: str | None, script_hashes: Sequence[str]) -> None:
    """Judge every request before anything else sees it, and restrict what pages may load."""
    policy = (
        f"default-src 'self'; script-src 'self' {' '.join(script_hashes)}; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )

    def add_headers(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    server.before_request_funcs.setdefault(None, []).insert(0, lambda: _refusal(password))
    server.after_request(add_headers)


def _refusal(password: str | None) -> Response | None:
    # A site can point its own name at this machine (DNS rebinding), and the browser then treats
    # the dashboard as that site's. The name gives it away; with a password, it lacks that instead.
    if not password and not is_loopback(_host_name(request.headers.get("Host", ""))):
        return _text(403, "Open the dashboard as localhost, or set FRAMEBRIDGE_PASSWORD.")
    if _from_another_site():
        return _text(403, "Other websites may not use the dashboard.")
    given = (request.authorization and request.authorization.password) or ""
    if password and not hmac.compare_digest(given.encode(), password.encode()):
        response = _text(401, "Give the dashboard's password, with any user name.")
        response.headers["WWW-Authenticate"] = 'Basic realm="framebridge", charset="UTF-8"'
        return response
    return None


def _host_name(header: str) -> str:
    """
    >>> _host_name("[::1]:8050"), _host_name("localhost")
    ('::1', 'localhost')
    """
    name, _, port = header.rpartition(":")
    return (name if port.isdigit() else header).strip("[]")


def _from_another_site() -> bool:
    """Whether another site's page made this request, other than by a link that was followed."""
    headers = request.headers
    if "Origin" in headers and headers["Origin"].partition("://")[2] != headers.get("Host"):
        return True
    followed_link = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    return headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not followed_link


def _text(status: int, message: str) -> Response:
    return Response(message, status, mimetype="text/plain")
