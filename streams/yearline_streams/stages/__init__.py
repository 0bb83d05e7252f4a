"""Each stage as a pure function from (state, record) to (state, outputs)."""
