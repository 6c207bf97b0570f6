"""The dialogs and pop-ups that open over the window."""
