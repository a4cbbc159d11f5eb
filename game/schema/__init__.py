"""Every tunable, declared once. A module lists the content files that it describes in `FILES`."""
