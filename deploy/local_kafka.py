"""A local Apache Kafka cluster on loopback, from Apache's own jars: `python -m deploy.local_kafka`."""

import argparse
import base64
import fcntl
import hashlib
import random
import shutil
import signal
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Mapping
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path

from yearline_models.errors import SetupError

POM = Path(__file__).parent / "kafka" / "pom.xml"
START_TIMEOUT_S = 180
_PORTS = cycle(random.sample(range(20_000, 32_000), 12_000))
# A broker this small gains nothing from the optimising compiler or a concurrent collector.
JAVA = ("java", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dlog4j2.level=WARN")


def missing_tools() -> list[str]:
    return [tool for tool in ("java", "mvn") if not shutil.which(tool)]


def free_port() -> int:
    """From below the ephemeral range, so that no outgoing connection takes it before it is used."""
    for port in islice(_PORTS, 1000):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise SetupError("found no free port on 127.0.0.1")


def fetch_jars() -> Path:
    folder = user_cache_path("yearline") / f"kafka-{hashlib.sha256(POM.read_bytes()).hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            if tools := missing_tools():
                raise SetupError(f"a local Kafka needs Java 17 and Maven, and {tools[0]} is not on PATH")
            goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={folder}"]
            _run(["mvn", "--quiet", "--batch-mode", "--file", str(POM), *goal], timeout_s=900)
            (folder / "complete").touch()
    return folder


def _run(command: list[str], timeout_s: int) -> None:
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout_s, check=False)
    if done.returncode:
        raise SetupError(f"{command[0]} failed: {(done.stdout + done.stderr)[-2000:]}")


class LocalKafka:
    """Brokers in KRaft mode that keep their data in `folder`. `settings` override every broker's own."""

    def __init__(
        self, folder: Path, *, brokers: int = 1, port: int | None = None, settings: Mapping[str, str] = {}
    ) -> None:
        self._folder = folder.resolve()
        self._settings = settings
        self.ports = [port + node if port else free_port() for node in range(brokers)]
        self._controller_ports = [port + 100 + node if port else free_port() for node in range(brokers)]
        self._processes: dict[int, subprocess.Popen[bytes]] = {}

    @property
    def url(self) -> str:
        return "kafka://" + ",".join(f"127.0.0.1:{port}" for port in self.ports)

    def __enter__(self) -> Self:
        try:
            self.start(*range(len(self.ports)))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for node in list(self._processes):
            self.stop(node, signal.SIGKILL)

    def start(self, *nodes: int) -> None:
        java = [*JAVA, "-cp", f"{fetch_jars()}/*"]
        self._folder.mkdir(parents=True, exist_ok=True)
        for node in nodes:
            properties = self._folder / f"broker-{node}.properties"
            properties.write_text(
                "".join(f"{name}={value}\n" for name, value in self._properties(node).items())
            )
            if not (self._folder / f"data-{node}" / "meta.properties").exists():
                arguments = ["format", f"--cluster-id={self._cluster_id()}", "--config", str(properties)]
                _run([*java, "kafka.tools.StorageTool", *arguments], START_TIMEOUT_S)
            with (self._folder / f"broker-{node}.log").open("ab") as log:
                self._processes[node] = subprocess.Popen(
                    [*java, "kafka.Kafka", str(properties)], stdout=log, stderr=log, start_new_session=True
                )
        for node in nodes:
            self._await_port(node)

    def stop(self, node: int, how: signal.Signals = signal.SIGTERM) -> None:
        process = self._processes.pop(node)
        process.send_signal(how)
        process.wait(START_TIMEOUT_S)

    def _cluster_id(self) -> str:
        path = self._folder / "cluster-id"
        if not path.exists():
            path.write_text(base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("="))
        return path.read_text()

    def _properties(self, node: int) -> dict[str, object]:
        client = f"CLIENT://127.0.0.1:{self.ports[node]}"
        voters = (f"{number}@127.0.0.1:{port}" for number, port in enumerate(self._controller_ports))
        return {
            "process.roles": "broker,controller",
            "node.id": node,
            "controller.quorum.voters": ",".join(voters),
            "controller.listener.names": "CONTROLLER",
            "listeners": f"{client},CONTROLLER://127.0.0.1:{self._controller_ports[node]}",
            "advertised.listeners": client,
            "inter.broker.listener.name": "CLIENT",
            "listener.security.protocol.map": "CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT",
            "log.dirs": self._folder / f"data-{node}",
            "auto.create.topics.enable": "false",
            "offsets.topic.replication.factor": min(3, len(self.ports)),
            "offsets.topic.num.partitions": 3,
            "group.initial.rebalance.delay.ms": 0,
            "log.cleaner.dedupe.buffer.size": 16 * 1024 * 1024,
            **self._settings,
        }

    def _await_port(self, node: int) -> None:
        deadline = time.monotonic() + START_TIMEOUT_S
        while self._processes[node].poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.ports[node]), timeout=1).close()
            except OSError:
                time.sleep(0.25)
            else:
                return
        raise SetupError(f"Kafka did not start: see {self._folder / f'broker-{node}.log'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path(".kafka"))
    parser.add_argument("--port", type=int, default=9092)
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", arguments.port)) == 0:
                raise SetupError(f"port {arguments.port} is in use: stop what listens there, or give --port")
        with LocalKafka(arguments.folder, port=arguments.port) as kafka:
            print(f"Kafka is up: use --broker {kafka.url}. Ctrl-C stops it.", flush=True)
            try:
                signal.pause()
            except KeyboardInterrupt:
                kafka.stop(0)
    except SetupError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
