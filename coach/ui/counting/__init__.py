"""The parts that counting adds to the reports and to the front ends."""
