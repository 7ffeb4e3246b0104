"""Amounts of chips and money, alone and in lists. docs/ranges.md has the forms."""

from pokermath.amounts.lists import AmountList, read_prizes, read_stacks, stacks_text
from pokermath.amounts.single import Amount, amount_text, amounts_text, read_amount

__all__ = [
    "Amount",
    "AmountList",
    "amount_text",
    "amounts_text",
    "read_amount",
    "read_prizes",
    "read_stacks",
    "stacks_text",
]
