"""A game with real models: Selene keeps the station, and the players roll every die."""
