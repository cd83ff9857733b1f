from pathlib import Path

import click

from webapp.cli.terminal import say
from webapp.cli.workbench import data_dir_option


@click.command()
@click.option(
    "--host",
    default="localhost",
    show_default=True,
    help="The address to listen on. Any but a loopback one needs accounts and TOPWORDS_HOSTS.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    help="0 takes any free port.",
)
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Do not open the first page.")
@click.option("--no-workers", is_flag=True, help="Leave the jobs to “topwords worker”.")
def serve(host: str, port: int, data_dir: Path | None, no_browser: bool, no_workers: bool) -> None:
    """Start the workbench and open it in a browser."""
    import threading
    import webbrowser
    from contextlib import suppress

    from django.conf import settings

    from webapp.server import startup

    startup.set_up(data_dir)

    from webapp.jobs import installation
    from webapp.server import channels, health, reach, warming

    startup.migrate()
    installation.pair()
    reach.check(host)
    listener = reach.listen(host, port)
    startup.claim_scratch()

    from webapp.jobs.models import Queue
    from webapp.jobs.supervisor import workers
    from webapp.wsgi import application

    server = channels.create_web_server(
        warming.warmed(application),
        listener,
        threads=8,
        max_request_body_size=settings.MAX_UPLOAD_BYTES,
        recv_bytes=2**18,
        **reach.proxy_options(),
    )
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
    with suppress(KeyboardInterrupt), workers([] if no_workers else Queue.values):
        click.echo(f"TopWORDS Workbench is at {url}")
        say(f"Your work is kept in {settings.DATA_DIR}\nLeave this window open. Ctrl-C stops it.")
        if host not in reach.LOOPBACK and not settings.TLS_PROXY:
            say("Passwords and texts travel unencrypted. Use a TLS proxy, and set TOPWORDS_PROXY.")
        if not (no_browser or settings.PUBLIC_HOSTS):
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        for fault in health.faults():
            if no_workers or fault != "no worker":  # Its own are still starting.
                say(health.ADVICE[fault])
        server.run()
