"""What Rollhold needs of the computer that it runs on."""
