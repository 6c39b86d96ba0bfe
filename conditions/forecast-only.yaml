description: Typed retention's forecast with no classes and no store. Shows what the classes add to it.
policy: forecast-only
