"""Taking one's data away, and deleting it."""

from fastapi import APIRouter, Response

from hyrox_coach.athletes.service import account, account_export
from hyrox_coach.athletes.service.account import Deletion
from hyrox_coach.athletes.service.account_export import AccountExport
from hyrox_coach.core.web.dependencies import SignedIn, SignedInUncounted

router = APIRouter(prefix="/v1/account", tags=["account"])


@router.get("/export")
async def export_account(caller: SignedIn, response: Response) -> AccountExport:
    """Everything that the athlete owns, files included, as a zip behind a one-hour link."""
    response.headers["Cache-Control"] = "no-store"
    return await account_export.export_account(caller)


@router.delete("")
async def delete_account(caller: SignedInUncounted) -> Deletion:
    """Delete the sign-in, every row and every file. It cannot be undone, and is safe to retry."""
    return await account.delete_account(caller)
