"""What every method shares: the partition, the context, the sieve and the backbone protocol."""
