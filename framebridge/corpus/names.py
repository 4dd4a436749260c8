"""When a text and a lexicon mean the same frame or role."""

import re

from framebridge.names import fold


def name_key(name: str) -> str:
    """A name apart from its letter case, and a roleset apart from the sign before its number.

    >>> name_key("看-01") == name_key("看.01"), name_key("Self_motion")
    (True, 'self motion')
    """
    return re.sub(r"-(?=\d\d$)", ".", fold(name))
