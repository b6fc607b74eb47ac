"""How effective is minimax? The chart, and its page."""
