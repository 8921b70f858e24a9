"""Brings in history from files. A file is read whole into a spool on disk first, so a fault stores nothing."""
