"""What an edit costs, beside the obvious pipeline, in one run: `python -m benchmarks.performance`."""
