"""The page that phones show, and the dialog that invites them."""
