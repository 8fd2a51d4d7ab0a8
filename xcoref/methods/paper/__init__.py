"""The preprocessing and the sieves as the XCoref paper publishes them."""
