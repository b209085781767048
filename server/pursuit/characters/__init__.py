"""The players' characters and parties, as they last from chase to chase."""
