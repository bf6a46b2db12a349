"""People's files: tables, their own cards, drills and exports."""
