"""The six sieves of Target Concept Analysis (Hamborg, Zhukova and Gipp, 2019)."""
