"""Users' text in CSV files."""


def as_text(cell: str) -> str:
    """A name like =Ace would otherwise be a formula in a spreadsheet."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
