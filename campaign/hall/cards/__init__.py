"""Players' cards: printing them, and watching them being used."""
