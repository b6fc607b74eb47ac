"""Guests who play from phones: who they are, and what each is told."""
