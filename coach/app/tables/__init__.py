"""Finding, defining and editing tables, and looking plays up at one."""
