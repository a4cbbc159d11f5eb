"""The makers' tools."""
