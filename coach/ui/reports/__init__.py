"""Reports that are printed once, and the files made from them: chart cards and flashcards."""
