"""Work that outlasts a request. The row is the record; Celery only carries its id."""
