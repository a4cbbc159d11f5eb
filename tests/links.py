"""Symbolic links, which Windows allows only in Developer Mode."""

import pytest


def link(path, target):
    """Makes a link, or skips the test."""
    try:
        path.symlink_to(target, target_is_directory=target.is_dir())
    except OSError as error:
        pytest.skip(f"links cannot be made here: {error}")
    if not path.is_symlink():
        pytest.skip("Wine reports success but makes no link")
