"""The paid services of a deployment, on loopback: AWS by moto, and the rest by script."""

import logging
import math
import os
import re
import zlib
from contextlib import contextmanager
from unittest.mock import patch

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from hyrox_coach.core.providers.embedder import DIMENSIONS

REGION = "eu-west-1"
OPENAI_KEY, FIREWORKS_KEY = "sk-openai-for-tests", "fw-for-tests"


@contextmanager
def local_aws():
    """Yields the variables that send every AWS client to moto, and sets them meanwhile."""
    from moto.server import ThreadedMotoServer

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    variables = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_REGION": REGION,
        "AWS_DEFAULT_REGION": REGION,
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    }
    others = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
    try:
        with patch.dict(os.environ, others | variables, clear=True):
            yield variables
    finally:
        server.stop()


def _vector(text):
    """Texts that share words are near each other."""
    counts = [0] * DIMENSIONS
    for word in re.findall(r"\w+", text.lower()) or [""]:
        counts[zlib.crc32(word.encode()) % DIMENSIONS] += 1
    length = math.hypot(*counts)
    return [count and count / length for count in counts]


class Providers:
    """OpenAI's embeddings, and Fireworks' management API, which describes `models`."""

    def __init__(self):
        self.models, self.embedded = {}, []
        self.app = Starlette(
            routes=[
                Route("/v1/embeddings", self._embed, methods=["POST"]),
                Route("/v1/models/{name}", self._openai_model),
                Route("/v1/{name:path}", self._fireworks_model),
            ]
        )

    async def _embed(self, request):
        texts = (await request.json())["input"]
        self.embedded += texts
        data = [{"index": n, "embedding": _vector(text)} for n, text in enumerate(texts)]
        return _refusal(request, OPENAI_KEY) or JSONResponse({"data": data})

    async def _openai_model(self, request):
        return _refusal(request, OPENAI_KEY) or JSONResponse({"id": request.path_params["name"]})

    async def _fireworks_model(self, request):
        found = self.models.get(request.path_params["name"])
        reply = JSONResponse(found or {"code": 5}, 200 if found else 404)
        return _refusal(request, FIREWORKS_KEY) or reply


def _refusal(request, key):
    if request.headers.get("authorization") != f"Bearer {key}":
        return JSONResponse({"error": {"message": "Wrong key"}}, 401)
    return None
