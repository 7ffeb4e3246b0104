"""Hand histories. A room's module makes a `Transcript`, and `replay` checks it into a `Hand`."""
