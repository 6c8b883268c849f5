"""`ontogap cache`"""

import click


@click.command()
@click.option("--clear", is_flag=True, help="Delete every cached result. The downloaded models stay.")
def cache(clear: bool) -> None:
    """Show where the cache is and how large, or empty it."""
    from ontogap.cache import cache_folder
    from ontogap.cache.disk import LIMIT_VARIABLE, Disk

    disk = Disk(cache_folder())
    size = f"{disk.size() / 1e6:,.1f} MB"
    if clear:
        disk.clear()
        click.echo(f"Deleted {size} of results from {disk.folder}.")
    else:
        click.echo(f"{disk.folder} holds {size}. The limit is {disk.limit / 1e9:g} GB ({LIMIT_VARIABLE}).")
