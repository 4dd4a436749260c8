"""Scores, rankings and their evaluation, as pure functions of two lexicons."""
