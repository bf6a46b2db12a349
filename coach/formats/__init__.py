"""Read and write players' files: tables, strategy cards, drills, counting systems and exports."""
