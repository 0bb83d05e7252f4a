"""Keeps webhooks out of the operator's own network."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_NAT64 = ip_network("64:ff9b::/96")


class InternalAddressError(OSError):
    pass


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        # These forms carry an IPv4 address, which is where the packets end up.
        inner = (
            IPv4Address(int(address) % 2**32)
            if address in _NAT64
            else address.ipv4_mapped or address.sixtofour
        )
        if inner is None and address.is_site_local:
            return False
        address = inner or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


async def public_addresses(host: str) -> list[str]:
    """The caller must connect to one of these, not to `host`, whose DNS could answer otherwise next time."""
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(place[0]) for *_, place in found))
    for address in addresses:
        if not is_public(address):
            raise InternalAddressError(
                f"{address} is an internal address; set allow_internal = true to use it"
            )
    return addresses
