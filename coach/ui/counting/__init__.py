"""The parts that card counting adds to the reports and to the front ends."""
