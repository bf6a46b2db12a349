"""The full screen and the keyboard, and the parts that every screen is built from."""
