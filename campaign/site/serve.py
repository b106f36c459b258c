"""`argosy serve`: the site, its turns and its mail, in one process."""

import os
import signal
import socket
from ipaddress import ip_address
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from campaign.site.startup import StartupError, plain_errors

THREADS = 16  # with few, writers who wait on a tick hold up the readers
MOST_BODY_BYTES = 32 * 2**20  # room for the largest file; a form without one is held to 2.5 MB


def serve(host: str, port: int, *, with_demo: bool) -> None:
    listener = _listen(host, port)
    _name_this_server(host, listener)
    with plain_errors():
        application = get_wsgi_application()
        call_command("migrate", verbosity=0)
        greeting = _greeting(with_demo)
    connection.close()

    server = create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=MOST_BODY_BYTES,
        **_proxy_options(),
    )
    stop = start_jobs()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print("\n".join(greeting), flush=True)
    try:
        server.run()
    finally:
        stop.set()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise StartupError(f"cannot listen on {host} port {port}: {error}") from error


def _name_this_server(host: str, listener: socket.socket) -> None:
    """Unless the host has given a public address, it is the one being listened on."""
    address, port, *_ = listener.getsockname()
    if os.environ.get("ARGOSY_URL"):
        return
    if ip_address(address).is_unspecified:
        # Phones at the table may know this machine by any name. No mail is built on that name.
        os.environ.setdefault("ARGOSY_HOSTS", "*")
        host = socket.gethostname()
    os.environ["ARGOSY_URL"] = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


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
    if invitation := first_invitation():
        link = settings.PUBLIC_URL + invitation.get_absolute_url()
        lines += ["", "Make the first account here (the link works once):", f"  {link}"]
    if with_demo:
        lines += ["", "Sign in to the demo (each link works once; start again for new ones):"]
        lines += [f"  {user.name}: {sign_in_link(user)}" for user in demo_accounts()]
    return [*lines, "", "Press Ctrl+C to stop."]


def start_jobs() -> Event:
    """Each has a thread, so that a slow mail server delays no turn. The event stops them."""
    from campaign.mail.worker import send_due
    from campaign.worker import work
    from trade.turns import keep_schedules

    stop = Event()
    for job in [keep_schedules, *[send_due] * settings.MAIL_IS_ON]:
        Thread(target=work, args=[job, stop], name=job.__name__, daemon=True).start()
    return stop
