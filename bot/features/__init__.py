"""What the game can be played without. Each feature is a package with its own model, store, services and screens."""
