"""Players' cards: the way in that they give, and watching them being used."""
