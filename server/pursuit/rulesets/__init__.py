"""The built-in rulesets. Each is one folder, and is loaded from its entry point as any other package's would be."""
