"""A stand-in for Wikimedia on loopback. Its events and replies are synthetic, in the shapes of real ones."""

from tests.support.wikimedia.server import StandIn
from tests.support.wikimedia.wiki import ANONYMOUS, BOT, VETERAN, Wiki

__all__ = ["ANONYMOUS", "BOT", "VETERAN", "StandIn", "Wiki"]
