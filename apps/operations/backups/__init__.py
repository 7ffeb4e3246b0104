"""Backups: gzipped JSON lines, which either database can restore. docs/deployment.md has the format."""

from apps.operations.backups.restoring import has_data_to_lose, restore_backup
from apps.operations.backups.schema import LaterReleaseError
from apps.operations.backups.writing import save_backup, write_backup

__all__ = ["LaterReleaseError", "has_data_to_lose", "restore_backup", "save_backup", "write_backup"]
