"""From files to the model: the catalogue, downloads, and one reader a format."""
