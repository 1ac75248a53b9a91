"""Who says what to whom, who narrates, and whom the pronouns stand for."""
