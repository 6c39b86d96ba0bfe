description: Durable notes, compartments that fade by age and importance, and expansion from a store.
policy: magic-context-style
store: true
session_options: {tail: 0.9, notes: 0.1}
