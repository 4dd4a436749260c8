"""WordNet 3.0 and the wordnets linked to it: the hub between words of different languages."""

from framebridge.etl.wordnets.added import AddedWordnet, add_wordnet, is_wordnet
from framebridge.etl.wordnets.senses import attach_senses

__all__ = ["AddedWordnet", "add_wordnet", "attach_senses", "is_wordnet"]
