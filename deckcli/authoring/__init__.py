"""For people who write formats: linting, comparing, and exchanging them with EDOPro."""
