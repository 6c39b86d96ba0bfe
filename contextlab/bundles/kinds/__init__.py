"""One constructor for each kind of item. `table.py` names them."""
