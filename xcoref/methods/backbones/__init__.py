"""First-pass coreference: by rules, by Stanza or by xCoRe."""
