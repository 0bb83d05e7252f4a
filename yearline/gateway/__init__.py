"""The topics over HTTP, for those who do not speak Kafka: feeds, pages, webhooks and the desk."""
