"""WordNet 3.0 and the wordnets linked to it: the hub between words of different languages."""

from framebridge.etl.wordnets.added import AddedWordnet, add_wordnet, is_wordnet

__all__ = ["AddedWordnet", "add_wordnet", "is_wordnet"]
