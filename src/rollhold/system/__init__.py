"""What Rollhold needs from the operating system: files, locks, threads and child processes."""
