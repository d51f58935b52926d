"""Cards and documents as data: sources, the store, names and the Oracle compiler."""
