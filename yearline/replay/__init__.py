"""Sends recorded revisions through the agents, and prints the versions that come out."""
