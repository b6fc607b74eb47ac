"""The entry point, commands, turn flow, worker threads and autosave."""
