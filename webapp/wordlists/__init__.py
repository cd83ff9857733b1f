"""Word lists: what people know about words. They outlive runs and serve any corpus."""
