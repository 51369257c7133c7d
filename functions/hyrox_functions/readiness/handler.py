"""The readiness function: check-ins, readiness, prescriptions and today's workout."""

from hyrox_coach.core.startup import loading

with loading():
    from mangum import Mangum

    from hyrox_coach.core.web.app import create_app
    from hyrox_functions.readiness import prescription_routes, readiness_routes, today_routes

ROUTERS = (
    readiness_routes.router,
    prescription_routes.router,
    today_routes.router,
)

handler = Mangum(create_app(ROUTERS), lifespan="off")
