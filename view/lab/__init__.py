"""The Search Lab on screen."""
