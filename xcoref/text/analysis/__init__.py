"""What a topic's text says about its names and phrases, whichever mentions are resolved. Private."""
