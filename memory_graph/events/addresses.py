"""Where a webhook may point. Its name is looked up for each call, which goes to the address that was checked."""

import asyncio
import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2

from memory_graph.model.checks import TextLimit, invalid

_URL = TextLimit(2000)
_HOST = re.compile(rb"[\w.:-]+")
_NAT64 = ip_network("64:ff9b::/96")


class PrivateAddress(Exception):
    def __init__(self) -> None:
        super().__init__(
            "Its host has a private address. Set RASTRO_WEBHOOK_PRIVATE_ADDRESSES=true to allow those."
        )


def parse_url(text: str) -> httpx2.URL:
    try:
        url = httpx2.URL(_URL.check(text.strip(), "url"))
    except (httpx2.InvalidURL, UnicodeError):
        url = httpx2.URL()
    if (
        url.scheme not in ("http", "https")
        or not _HOST.fullmatch(url.raw_host)
        or not 0 <= (url.port or 0) < 2**16
    ):
        raise invalid("url", "`url` must look like https://example.com/hooks/rastro.")
    return url


async def addresses_of(url: httpx2.URL, allow_private: bool) -> list[str]:
    """Returns the host's addresses. Raises PrivateAddress if any is not allowed, and OSError if there is none."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    except UnicodeError:
        raise socket.gaierror from None
    addresses = list(dict.fromkeys(str(address[0]) for *_, address in found))
    if not allow_private and not all(is_public(ip_address(each)) for each in addresses):
        raise PrivateAddress
    return addresses


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """Says whether the address, or the IPv4 address that it stands for, is one host on the internet."""
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(inner)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)
