"""The ingest function: documents and imports."""

from hyrox_coach.core.startup import loading

with loading():
    from mangum import Mangum

    from hyrox_coach.core.web.app import create_app
    from hyrox_functions.ingest import document_routes, import_routes

ROUTERS = (
    document_routes.router,
    import_routes.router,
)

handler = Mangum(create_app(ROUTERS), lifespan="off")
