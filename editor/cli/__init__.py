"""The `trisoul` command."""
