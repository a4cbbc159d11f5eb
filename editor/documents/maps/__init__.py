"""Edits the objects of Tiled maps. Start at `editable_map.py`."""
