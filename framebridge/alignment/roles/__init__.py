"""Match the roles of given pairs of frames, one to one, leaving some unmatched."""
