"""Opens the topics that the settings name."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from yearline.settings import StreamSettings
from yearline_models.errors import SetupError
from yearline_streams.embedded.database import FILE_NAME
from yearline_streams.embedded.log import EmbeddedLog
from yearline_streams.log import Log


@contextmanager
def open_log(stream: StreamSettings, *, create: bool = True) -> Iterator[Log]:
    """With `create`, missing topics are made, and ones that would lose data are refused."""
    kafka = stream.kafka()
    if kafka is None:
        if not create and not (stream.folder / FILE_NAME).exists():
            raise SetupError(f"{stream.folder} holds no topics: give the right --data-dir, or --broker")
        with closing(EmbeddedLog(stream.folder)) as embedded:
            yield embedded
        return

    from yearline_streams.kafka.log import KafkaLog

    with closing(KafkaLog(kafka)) as log:
        if create:
            log.create_topics()
            for report in log.check_topics():
                if report.problems:
                    raise SetupError(f"topic {report.name} {report.problems[0]}")
        yield log
