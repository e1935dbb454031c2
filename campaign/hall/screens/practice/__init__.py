"""The strip along Control's pages in a practice campaign: what to do next, and a phone to take."""
