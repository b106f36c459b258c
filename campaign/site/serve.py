"""`argosy serve`: the site, its turns and its mail, in one process."""

import gc
import os
import socket
from contextlib import suppress
from ipaddress import ip_address
from threading import Event
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver
from waitress.server import create_server

from campaign.site.startup import StartupError, plain_errors
from campaign.site.stopping import until_interrupted
from campaign.site.stored.backups import is_in_use, upgrade, way_back

THREADS = 16  # with few, writers who wait on a tick hold up the readers
MOST_CONNECTIONS = 240  # macOS gives a process 256 files
MOST_BODY_BYTES = 32 * 2**20  # room for the largest file; a form without one is held to 2.5 MB


def serve(host: str, port: int, *, with_demo: bool, with_jobs: bool) -> None:
    listener = _listen(host, port)
    is_for_phones = _name_this_server(host, listener)
    with plain_errors():
        application = get_wsgi_application()
        upgrade()
        greeting = _greeting(with_demo)
    connection.close()
    get_resolver().reverse_dict  # noqa: B018  # imports every view, before the first visitor waits
    gc.freeze()  # or each full collection would stop all requests, to look through the modules

    server = create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=MOST_CONNECTIONS,
        max_request_body_size=MOST_BODY_BYTES,
        **_proxy_options(),
    )
    from campaign.site.jobs import start_jobs

    stop = start_jobs() if with_jobs else Event()
    if is_for_phones:
        _print_for_phones()
    with until_interrupted(stop):
        print("\n".join(greeting), flush=True)
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise StartupError(f"cannot listen on {host} port {port}: {error}") from error


def _name_this_server(host: str, listener: socket.socket) -> bool:
    """Unless the host has given a public address, it is ours. Gives whether phones can use that."""
    address, port, *_ = listener.getsockname()
    if os.environ.get("ARGOSY_URL"):
        return False
    if ip_address(address).is_unspecified:
        # Phones at the table may know this machine by any name. No mail is built on that name.
        os.environ.setdefault("ARGOSY_HOSTS", "*")
        host = _address_on_the_network()
    os.environ["ARGOSY_URL"] = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return not ip_address(address).is_loopback


def _address_on_the_network() -> str:
    """That of the default route. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for documentation
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _proxy_options() -> dict[str, Any]:
    """An https address means that a proxy in front of us holds the certificate."""
    if not settings.PUBLIC_URL.startswith("https:"):
        return {}
    return {
        "url_scheme": "https",
        "trusted_proxy": os.environ.get("ARGOSY_PROXY", "127.0.0.1"),
        "trusted_proxy_headers": {"x-forwarded-for"},
    }


def _greeting(with_demo: bool) -> list[str]:
    from campaign.invitations import first_invitation
    from campaign.signin import sign_in_link
    from campaign.site.demo import demo_accounts

    lines = [f"Argosy is at {settings.PUBLIC_URL}", f"Its data is in {settings.DATA_FOLDER}"]
    if not settings.MAIL_IS_ON:
        lines.append("Mail is off. Set EMAIL_URL to send letters.")
    if not is_in_use() and (advice := way_back()):
        advice = f"The database is empty, though there are backups. {advice}"
        if with_demo:  # whose own backups would take the place of these
            raise StartupError(f"{advice}\nTo start afresh, move the backups away.")
        lines += ["", advice]
    if invitation := first_invitation():
        link = settings.PUBLIC_URL + invitation.get_absolute_url()
        lines += ["", "Make the first account here (the link works once):", f"  {link}"]
    if with_demo:
        lines += ["", "Sign in to the demo (each link works once; start again for new ones):"]
        lines += [f"  {user.name}: {sign_in_link(user)}" for user in demo_accounts()]
    return [*lines, "", "Press Ctrl+C to stop."]


def _print_for_phones() -> None:
    import segno

    print(f"Phones on this network can scan this, for {settings.PUBLIC_URL}")
    with suppress(UnicodeEncodeError):  # a log file in an old code page has no use for it
        segno.make_qr(settings.PUBLIC_URL).terminal(compact=True, border=2)
