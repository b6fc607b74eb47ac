"""Work off the GUI thread: jobs, and the searches that run as jobs."""
