from contextlib import closing
from functools import partial

import pytest

from tests.gateway.harness import running_gateway
from yearline_streams.embedded.log import EmbeddedLog


@pytest.fixture
def log(tmp_path):
    with closing(EmbeddedLog(tmp_path)) as embedded:
        yield embedded


@pytest.fixture
def gateway(log, tmp_path):
    """`with gateway(**settings) as client:`"""
    return partial(running_gateway, log, tmp_path)
