"""The front ends of a sitting: the screen, plain lines and JSON lines."""
