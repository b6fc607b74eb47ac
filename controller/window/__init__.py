"""The window: jobs, the table, its files, and the tools that join it."""
