"""What is printed once: pages, JSON reports and cards."""
