"""Records, topics, pure stages, sources, and the two logs: Kafka and embedded."""
