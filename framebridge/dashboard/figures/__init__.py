"""Pure functions from rows to figures.

A figure is the dictionary that plotly.js reads. plotly's classes would check every value on each
redraw, so the tests pass the dictionaries through them instead.
"""
