description: Typed retention without a store. Shows what is due to the classes alone.
policy: typed
