"""From a selection to what may be published: entry ids, signs of risk, and the hold."""
