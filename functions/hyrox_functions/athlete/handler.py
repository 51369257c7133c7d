"""The athlete function: the profile, memory and the account."""

from hyrox_coach.core.startup import loading

with loading():
    from mangum import Mangum

    from hyrox_coach.core.web.app import create_app
    from hyrox_functions.athlete import (
        account_routes,
        assessment_routes,
        memory_routes,
        profile_routes,
    )

ROUTERS = (
    profile_routes.router,
    assessment_routes.router,
    memory_routes.router,
    account_routes.router,
)

handler = Mangum(create_app(ROUTERS), lifespan="off")
