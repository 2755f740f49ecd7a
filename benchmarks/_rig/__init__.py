"""What the load and fault runs share: servers on loopback, players on sockets, tournaments to play."""
