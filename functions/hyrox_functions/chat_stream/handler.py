"""The chat-stream function. Mangum buffers, so uvicorn serves it behind the Lambda Web Adapter."""

from hyrox_coach.core.startup import loading

with loading():
    from hyrox_coach.core.web.app import create_app
    from hyrox_functions.chat_stream import chat_routes, feedback_routes, search_routes

ROUTERS = (chat_routes.router, feedback_routes.router, search_routes.router)

app = create_app(ROUTERS)
