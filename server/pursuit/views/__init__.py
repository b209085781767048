"""What each audience may see, and the words and cards that say it.

Nothing here serialises a rules object. Each view names the fields that it shows, so a new secret is hidden by default.
"""
