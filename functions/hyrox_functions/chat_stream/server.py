"""What run.sh starts: the chat-stream app on the port that the Lambda Web Adapter calls."""

import os

from hyrox_coach.core.startup import loading

with loading():
    # Every turn needs these. Loaded later, they would hold up the first turn's embedding, which
    # has only seconds before search goes on without it.
    import openai.resources.embeddings  # noqa: F401
    import uvicorn

    from hyrox_functions.chat_stream.handler import app

if __name__ == "__main__":
    uvicorn.run(
        app,
        host="127.0.0.1",
        port=int(os.environ.get("AWS_LWA_PORT", "8080")),
        # A thawed instance must not time out the connection that the adapter is about to use.
        timeout_keep_alive=86_400,
        loop="asyncio",
        http="h11",
        ws="none",
        lifespan="off",
        access_log=False,
        server_header=False,
    )
