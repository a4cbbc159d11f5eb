"""The Dear ImGui overlay."""
