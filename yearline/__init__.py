"""Timelines of Wikipedia articles, kept current edit by edit."""
