"""Travel papers, battle orders and the inbox, which must know of jousts as well as battles."""
