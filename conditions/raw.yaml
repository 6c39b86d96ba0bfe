description: No reduction. The upper bound on survival, and the one condition exempt from the budget.
policy: raw
