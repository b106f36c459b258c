"""The `argosy` command. Each subcommand imports only what it needs, to start quickly."""

import json
import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from campaign.site.startup import StartupError, plain_errors, set_up_existing


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
    os.umask(0o077)  # the database holds every secret, and its folder may be open to others
    run: Callable[[Namespace], int] = args.run
    try:
        code = run(args)
        sys.stdout.flush()
        return code
    except BrokenPipeError:  # a reader such as `head` has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except StartupError as error:
        print(f"argosy: {error}", file=sys.stderr)
        return 2


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="argosy", description="Sea trade for tabletop and email games.")
    parser.add_argument("--version", action="version", version=version("argosy"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[Namespace], int], purpose: str) -> ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.set_defaults(run=run)
        return added

    serve = command("serve", _serve, "run the site, its turns and its mail")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serve.add_argument("--demo", action="store_true", help="add a campaign to look around in")
    serve.add_argument("--no-worker", action="store_true", help="leave turns and mail to a worker")
    command("worker", _worker, "run turns and send mail, beside a site on the same database")

    backup = command("backup", _backup, "save everything to a file; safe while serving")
    backup.add_argument("file", type=Path)
    restore = command("restore", _restore, "load a backup into an empty installation")
    restore.add_argument("file", type=Path)
    restore.add_argument("--campaign", action="store_true", help=SUPPRESS)  # to migrate its file

    rehearse = command("rehearse", _rehearse, "play one voyage from a TOML file")
    rehearse.add_argument("file", type=Path)
    rehearse.add_argument("--json", action="store_true", help="print one JSON object")
    rehearse.add_argument("--odds", action="store_true", help="roll no dice; print the exact odds")
    rehearse.add_argument("--seed", type=int, help="for the dice that the file does not list")

    inspect = command("inspect", _inspect, "print what an import would read from a file")
    inspect.add_argument("file", type=Path)
    inspect.add_argument("--json", action="store_true", help="print one JSON object")
    inspect.add_argument("--days", type=int, default=0, help="move a calendar's today by this many")
    inspect.add_argument("--year", type=int, help="the year to measure; default: today's")

    audit = command("audit", _audit, "check the books and the stored state")
    audit.add_argument("--json", action="store_true", help="print one JSON object")

    reset = command("reset", _reset, "print a link that sets an account's password")
    reset.add_argument("email")
    return parser


def _serve(args: Namespace) -> int:
    from campaign.site.serve import serve

    serve(args.host, args.port, with_demo=args.demo, with_jobs=not args.no_worker)
    return 0


def _worker(args: Namespace) -> int:
    if not os.environ.get("ARGOSY_URL"):
        raise StartupError("set ARGOSY_URL to the site's address, for the links in letters")
    set_up_existing()
    from campaign.site.jobs import run_worker

    run_worker()
    return 0


def _backup(args: Namespace) -> int:
    import django

    from campaign.site.stored.backups import back_up

    with plain_errors():
        django.setup()
        back_up(args.file)
    print(f"Saved {args.file}. It holds every secret, so keep it safe.")
    return 0


def _restore(args: Namespace) -> int:
    import django

    from campaign.site.stored import archives
    from campaign.site.stored.backups import restore

    with plain_errors(), args.file.open("rb") as file:
        django.setup()
        if archives.read(archives.lines_of(file))[0].argosy == "campaign" and not args.campaign:
            raise StartupError("that is one campaign, which a GM loads from his list of campaigns")
        paused = restore(file)
    from django.db import connection

    from campaign.models import Campaign, User
    from campaign.models.accounts import IS_FORMER

    accounts, campaigns = User.objects.exclude(IS_FORMER).count(), Campaign.objects.count()
    print(f"Restored to {connection.settings_dict['NAME']}. Everyone must sign in again.")
    print(f"Accounts: {accounts}. Campaigns: {campaigns}.")
    if paused:
        print(f"In {paused} of them a deadline has passed, so turns are paused until a GM resumes.")
    return 0


def _rehearse(args: Namespace) -> int:
    from trade.rehearsal.command import rehearse

    return rehearse(args.file, as_json=args.json, only_odds=args.odds, seed=args.seed)


def _inspect(args: Namespace) -> int:
    from campaign.site.inspecting import inspect

    return inspect(args.file, as_json=args.json, days=args.days, year=args.year)


def _audit(args: Namespace) -> int:
    set_up_existing()
    from campaign.site.audit import as_text, audit

    findings = audit()
    print(json.dumps(findings) if args.json else as_text(findings))
    return 0 if findings["ok"] else 1


def _reset(args: Namespace) -> int:
    set_up_existing()
    from campaign.models import User
    from campaign.signin import reset_link

    user = User.objects.filter(email=args.email.strip().lower()).first()
    if user is None:
        raise StartupError(f"no account has the address {args.email}")
    print(reset_link(user))
    if not os.environ.get("ARGOSY_URL"):
        print(
            "If the site is at another address, put that in place of this one's beginning.",
            file=sys.stderr,
        )
    return 0
