description: Typed retention told each planted item's true class. Shows what the classifier's errors cost.
policy: typed
store: true
known_classes: true
