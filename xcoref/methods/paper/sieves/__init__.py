"""The five sieves as the XCoref paper and its release define them."""
