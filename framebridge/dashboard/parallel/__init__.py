"""The parts of the page on parallel text."""
