"""``symss download`` and ``symss cache``: what is kept on this machine."""

from pathlib import Path
from typing import Any

import click

from symss_opt._files import cache_dir
from symss_opt.cli import options
from symss_opt.cli.terminal import json_text, print_table


@click.command()
@click.argument("corpora", nargs=-1, metavar="[CORPUS]...")
@options.config
@options.models
@options.as_json
def download(corpora: tuple[str, ...], config: Path | None, as_json: bool, **flags: Any) -> None:
    """Fetch the parser model and WordNet now, for use offline.

    Also fetches each CORPUS named, such as mrpc or stsb:dev, with its test set. Verifies all
    downloads by their checksums, and replaces those that are damaged.
    """
    from symss_opt._errors import unknown_name
    from symss_opt.cli.settings import Settings
    from symss_opt.data import CORPORA
    from symss_opt.data.corpora import is_corpus_name, locate, repair_corpora, splits_to_test_on
    from symss_opt.features.settings import FeatureSettings
    from symss_opt.lexicon import prepare
    from symss_opt.lexicon.translations import repair_translations
    from symss_opt.resources.models import repair_models

    # Corpora of several languages may be fetched together, with the models for the last.
    chosen = Settings.for_data(corpora[-1:], config, **flags).role_features().get_params()
    settings = FeatureSettings.checked({name: chosen[name] for name in FeatureSettings._fields})
    for name in corpora:
        if not is_corpus_name(name):
            raise unknown_name("corpus", name, CORPORA)
    splits = [split for name in corpora for split in (name, *splits_to_test_on(name)[:1])]
    prepare(settings.language)
    # Naming a model's version fetches it.
    ready: dict[str, Any] = settings.record()["versions"] | {"features": None}
    ready |= dict(map(locate, splits)) | {"cache": cache_dir()}
    repair_models()
    repair_translations()
    repair_corpora()
    shown = {name: str(value) for name, value in ready.items() if value}
    if as_json:
        click.echo(json_text(shown))
    else:
        print_table(["ready", "version or place"], shown.items(), "<<")


@click.command()
@click.argument("action", type=click.Choice(["show", "clear"]), default="show")
@options.as_json
def cache(action: str, as_json: bool) -> None:
    """Show or clear the cache of parses, features, vectors and judgements.

    Clearing keeps the downloads. SYMSS_CACHE_DIR moves the cache, SYMSS_CACHE_SIZE sets its
    limit, and SYMSS_CACHE=off or SYMSS_CACHE=read-only restricts it.
    """
    from symss_opt.features.cache import cache_info, clear_cache, size_limit
    from symss_opt.resources.store import cached_resources

    if action == "clear":
        clear_cache()
    parts = {part.kind: {"entries": part.entries, "bytes": part.size} for part in cache_info()}
    downloads = cached_resources()
    parts["downloads"] = {"entries": len(downloads), "bytes": sum(map(_size, downloads))}
    if as_json:
        click.echo(json_text({"folder": str(cache_dir()), **parts, "limit": size_limit()}))
        return
    click.echo(f"{cache_dir()}\nAll but the downloads stay under {size_limit() / 1e6:,g} MB.\n")
    rows = [(kind, f"{p['entries']:,}", f"{p['bytes'] / 1e6:,.1f}") for kind, p in parts.items()]
    print_table(["", "entries", "MB"], rows, "<>>")


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
