"""Running the readable searches for the Lab: one traced, or several compared."""
