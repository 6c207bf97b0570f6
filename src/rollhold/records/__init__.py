"""Games that last: the text record, the store, and statistics."""
