"""Prints the OpenAPI document that the web app's types are generated from."""

import json

from hyrox_cli.functions import ROUTERS
from hyrox_coach.core.web.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app(ROUTERS).openapi()))
