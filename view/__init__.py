"""Qt widgets that draw values and emit intents. They decide no rule."""
