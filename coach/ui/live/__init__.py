"""The front ends that ask a run of questions: on the full screen, in plain lines or in JSON."""
