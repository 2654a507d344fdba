#!/usr/bin/env python3
"""Python's http.cookiejar, fed with Set-Cookie headers. Variant: the end of a session clears every cookie."""

from contextlib import suppress
from email import message_from_string
from http.cookiejar import CookieJar, DefaultCookiePolicy
from io import BytesIO
from urllib.request import Request
from urllib.response import addinfourl

from harness import run


class Cookies:
    def __init__(self, variant: bool = False) -> None:
        self.variant = variant

    def reset(self) -> None:
        self.policy = DefaultCookiePolicy()
        self.jar = CookieJar(self.policy)

    def observe(self) -> set[tuple[str, ...]]:
        return {
            *(("stored", c.domain.removesuffix(".test"), c.name, str(c.value)) for c in self.jar),
            *(("persistent", c.domain.removesuffix(".test"), c.name) for c in self.jar if not c.discard),
            *(("blocked", domain.removesuffix(".test")) for domain in self.policy.blocked_domains()),
        }

    def step(self, action: str, *args: str) -> bool:
        match action, *args:
            case "receive", site, name, value:
                self.receive(site, f"{name}={value}")
            case "receive-persistent", site, name, value:
                self.receive(site, f"{name}={value}; Max-Age=31536000")
            case "delete", site, name:
                try:
                    self.jar.clear(f"{site}.test", "/", name)
                except KeyError:
                    return False
            case "clear-site", site:
                with suppress(KeyError):  # It says only that the site never had a cookie.
                    self.jar.clear(f"{site}.test")
            case ("end-session",):
                (self.jar.clear if self.variant else self.jar.clear_session_cookies)()
            case "block-only", site:
                self.policy.set_blocked_domains([f"{site}.test"])
        return True

    def receive(self, site: str, cookie: str) -> None:
        """Hands the jar a response from the site. Nothing goes over the network."""
        url = f"http://{site}.test/"
        response = addinfourl(BytesIO(), message_from_string(f"Set-Cookie: {cookie}"), url)
        self.jar.extract_cookies(response, Request(url))  # type: ignore[arg-type]


if __name__ == "__main__":
    run(
        lambda _, variant: Cookies(variant),
        small={"site": "shop news ads", "name": "user theme", "value": "v1 v2"},
        large={"site": "shop news ads bank mail", "name": "user theme cart", "value": "v1 v2 v3 v4"},
    )
