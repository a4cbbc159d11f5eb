"""One module for each command, which it offers as `COMMAND`."""
