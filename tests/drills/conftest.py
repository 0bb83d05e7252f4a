import subprocess

import pytest

from tests.support.cluster import Cluster


@pytest.fixture
def cluster(processes, kafka_log, kafka_env):
    with Cluster(processes, kafka_log, kafka_env) as running:
        yield running


@pytest.fixture
def report(request):
    """Note a figure, to be printed when the run ends."""
    return lambda figure: request.node.user_properties.append(("figure", figure))


@pytest.fixture
def small_disk(tmp_path):
    """A real file system of 256 MB."""
    folder = tmp_path / "disk"
    folder.mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", folder], capture_output=True
    ).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)
