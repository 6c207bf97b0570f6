"""Everything that a user can do, with no screen. Front ends draw its views and send it requests."""
