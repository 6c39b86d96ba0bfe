description: Masks old tool results, as far as the budget needs.
policy: masking
session_options: {smallest: 4000}
