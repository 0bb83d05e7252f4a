"""The pure core: text, dates, events, scoring, selection, publishing rules and summaries."""
