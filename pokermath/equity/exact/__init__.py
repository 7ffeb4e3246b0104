"""The methods that count every deal. `plan.py` chooses among them."""
