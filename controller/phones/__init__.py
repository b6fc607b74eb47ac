"""The front for phones: a small web server, and the host that answers for the table."""
