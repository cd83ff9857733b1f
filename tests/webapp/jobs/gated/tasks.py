import os
import signal
import time
from pathlib import Path

from webapp.jobs.kinds import job_kind
from webapp.jobs.models import Queue


@job_kind("tests.gated", Queue.SHORT)
def gated(job, progress, gate):
    """Works until the file `gate` exists."""
    while not Path(gate).exists():
        progress("Waiting at the gate", 0.5)
        time.sleep(0.02)


@job_kind("tests.fatal", Queue.SHORT)
def fatal(job, progress):
    """Ends as the system ends a process that takes too much memory."""
    os.kill(os.getpid(), signal.SIGKILL)
