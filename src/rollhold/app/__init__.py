"""What a user can do, with no screen. Front ends draw what this says, and send it requests."""
