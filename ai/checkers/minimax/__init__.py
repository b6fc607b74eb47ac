"""The minimax family at any table, compiled: paranoid, max^n, BRS and OPPS. `ai/readable` explains each."""
