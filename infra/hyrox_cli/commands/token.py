"""`hyrox-coach token`: for trying the API by hand."""

from hyrox_cli.local.home import Home


def token() -> None:
    """Print an access token of the demo athlete."""
    from hyrox_cli.accounts import sign_in_or_up

    print(sign_in_or_up(Home().require_running().demo))
