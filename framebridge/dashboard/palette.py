"""Okabe and Ito's colours, which stay apart under every common kind of colour blindness."""

BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
VERMILION = "#D55E00"
SKY = "#56B4E9"
PURPLE = "#CC79A7"
YELLOW = "#F0E442"
GREY = "#8A94A0"
INK = "#1B2733"
RULE = "#E3E8EE"

SERIES = (BLUE, ORANGE, GREEN, PURPLE, SKY, VERMILION, YELLOW)

FONT = (
    '-apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, "Apple SD Gothic Neo", '
    '"Malgun Gothic", sans-serif'
)


def tint(colour: str, opacity: float) -> str:
    """
    >>> tint(BLUE, 0.5)
    'rgba(0,114,178,0.5)'
    """
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
