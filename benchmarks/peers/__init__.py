"""Other tools, each as one command that does the same job as ours."""
