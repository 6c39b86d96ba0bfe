description: Masks old tool results, as far as the budget needs.
policy: masking
