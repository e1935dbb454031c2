"""What `pin` asks of a release. The tests replay the recording, so this may change freely."""
