"""The pair model: all that is known of each pair as numbers, and the small network that weighs them."""
