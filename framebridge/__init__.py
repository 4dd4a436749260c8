"""Align FrameNets, PropBanks and VerbAtlas across languages."""
