"""Keeping what is stored: migrations, backups, and campaigns as files."""
