description: Only the evidence that later tasks need, taken from the answer key.
policy: oracle
