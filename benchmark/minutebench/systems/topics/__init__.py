"""Systems for debate topics, after Yano, Yasumoto and Takeuchi (2023)."""
