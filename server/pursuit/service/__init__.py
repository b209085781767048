"""Operations, rooms and socket messages. Nothing here knows which web library carries them."""
