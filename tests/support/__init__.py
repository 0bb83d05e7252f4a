import sys

# Benchmarks use these modules too, without pytest.
if pytest := sys.modules.get("pytest"):
    pytest.register_assert_rewrite("tests.support.cluster", "tests.support.processes")
