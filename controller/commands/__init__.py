"""The terminal commands, and what they share. `controller.main` lists them."""
