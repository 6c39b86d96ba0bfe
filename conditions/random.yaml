description: Exchanges drawn at random until the budget is full.
policy: random
