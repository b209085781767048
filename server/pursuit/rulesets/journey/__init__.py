"""`journey`: hunted across country."""
