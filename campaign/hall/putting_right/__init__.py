"""One page on which any result is put right, and which says first what that will change."""
