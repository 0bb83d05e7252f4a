"""The date tagger: `mentions` reads one sentence alone, and `context` completes what it found."""

# Raise this with any change to what is found, so that stored analyses are dropped.
VERSION = 3
