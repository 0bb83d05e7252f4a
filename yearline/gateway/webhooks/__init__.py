"""Signed POSTs of each article's newest version, to endpoints that the operator names."""
