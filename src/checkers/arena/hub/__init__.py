"""The Hub protocol: its text, a server for our engine, and a client for other engines."""
