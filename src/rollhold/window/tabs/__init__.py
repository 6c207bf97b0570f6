"""The tabs beside the table. Each is loaded when it is first shown."""
