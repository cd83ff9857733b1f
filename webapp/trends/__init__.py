"""A corpus through time: trends, bursts and the Connector."""
