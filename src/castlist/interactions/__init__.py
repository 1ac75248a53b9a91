"""Who talks with whom, chapter by chapter, in what tone, and the network that this makes."""
