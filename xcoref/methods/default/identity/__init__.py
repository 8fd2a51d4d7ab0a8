"""S4 and S5 under strict identity: mentions join only if they are the very same thing or event."""
