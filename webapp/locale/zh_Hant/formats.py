"""Django's Chinese formats have no separator, which leaves large counts hard to read."""

THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3
