"""Works out whose files are whose, in a download from a course system."""
