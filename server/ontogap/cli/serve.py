"""`ontogap serve`."""

import os
from contextlib import closing
from pathlib import Path

import click

from ontogap.cli.options import cache_option, encoder_option, model_option, scheduler_option


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8642, help="0 takes any free port.")
@encoder_option
@model_option
@scheduler_option
@cache_option
def serve(port: int, encoder: str | None, model: Path | None, scheduler: str | None, cache: bool) -> None:
    """Run the local server for the Python client and Protégé."""
    from ontogap.annotation.taught import load_model
    from ontogap.run import Run
    from ontogap.web.address import published, sole_server
    from ontogap.web.app import new_secret
    from ontogap.web.jobs import Jobs
    from ontogap.web.listening import listen, serve_forever, url_of
    from ontogap.web.routes import create_app
    from ontogap_client.home import address_file
    from ontogap_client.records.server import Address

    with sole_server(), listen(port) as listener, closing(Jobs()) as jobs:
        address = Address(url=url_of(listener), token=new_secret(), instance=new_secret(), pid=os.getpid())
        app = create_app(address, jobs, Run.start(cache).cache, encoder, load_model(model), scheduler)
        with published(address):
            click.echo(
                f"Serving at {address.url}. Clients find it through {address_file()}. Ctrl-C stops it."
            )
            serve_forever(app, listener)
