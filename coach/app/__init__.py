"""Use cases: the core joined to files, the history and the cache. Nothing here talks."""
