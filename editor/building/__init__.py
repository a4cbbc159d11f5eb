"""Makes a project into a folder that runs with no Python installed. `build.py` has the steps in order."""
