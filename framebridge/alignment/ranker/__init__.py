"""`combined`: a learned ranker over the methods and over finer signals of its own."""
