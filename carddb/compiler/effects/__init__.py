"""What resolving spells and abilities do."""
