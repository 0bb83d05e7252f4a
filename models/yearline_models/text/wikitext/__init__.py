"""Wikitext, read in linear time however it is broken.

`boundaries` cuts an article into chunks. In each, `elements` takes out comments and footnotes, `inline`
renders links and templates, and `blocks` reads what is left line by line.
"""
