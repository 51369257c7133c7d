"""Checks Supabase access tokens: asymmetric ones against the project's JWKS, HS256 by secret."""

import asyncio
import time
from typing import Any
from uuid import UUID

import httpx
import jwt

from hyrox_coach.core.errors import Unauthorized, Unavailable
from hyrox_coach.core.settings import Settings

_ASYMMETRIC = ("ES256", "RS256")
_KEYS_TTL_S = 600
# An unknown key id fetches the keys again, but not so often that junk tokens can flood Supabase.
_REFETCH_PAUSE_S = 2.0
_FETCH_TIMEOUT_S = 5


class SigningKeys:
    def __init__(self, url: str) -> None:
        self._url = url
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._fetched_at = float("-inf")
        self._reachable = True
        self._lock = asyncio.Lock()

    async def find(self, key_id: str | None) -> jwt.PyJWK:
        if self._is_due(key_id):
            async with self._lock:
                if self._is_due(key_id):
                    await self._fetch()
        if key := self._keys.get(key_id):
            return key
        if not self._reachable:
            raise Unavailable(
                "The sign-in service's keys could not be fetched. Try again in a moment.",
                code="auth_unavailable",
            )
        raise Unauthorized("The token is signed with an unknown key. Sign in again.")

    def _is_due(self, key_id: str | None) -> bool:
        wait_s = _KEYS_TTL_S if key_id in self._keys else _REFETCH_PAUSE_S
        return time.monotonic() - self._fetched_at >= wait_s

    async def _fetch(self) -> None:
        try:
            async with httpx.AsyncClient(timeout=_FETCH_TIMEOUT_S) as client:
                published = (await client.get(self._url)).raise_for_status().json()
            usable = jwt.PyJWKSet(published["keys"]).keys if published["keys"] else []
        except (httpx.HTTPError, ValueError, KeyError, TypeError, jwt.PyJWKSetError):
            # The keys already known keep serving through an outage.
            self._reachable = False
        else:
            self._keys = {key.key_id: key for key in usable}
            self._reachable = True
        self._fetched_at = time.monotonic()


class TokenVerifier:
    def __init__(self, settings: Settings) -> None:
        self._secret = settings.jwt_secret
        self._issuer = settings.jwt_issuer
        url = settings.jwks_url
        if not url and settings.supabase_url:
            url = f"{settings.supabase_url.rstrip('/')}/auth/v1/.well-known/jwks.json"
        self._signing_keys = SigningKeys(url) if url else None

    async def user_id(self, token: str) -> UUID:
        try:
            claims = await self._verified_claims(token)
            user_id = UUID(claims["sub"])
        except jwt.ExpiredSignatureError:
            raise Unauthorized("The token has expired. Refresh it.", code="token_expired") from None
        except (jwt.PyJWTError, ValueError, TypeError):
            raise Unauthorized("The token is not valid for this service. Sign in again.") from None
        if claims.get("role") != "authenticated":
            raise Unauthorized("Send a signed-in athlete's access token, not an API key.")
        if claims.get("is_anonymous"):
            raise Unauthorized("Anonymous sign-ins are not accepted. Create an account.")
        return user_id

    async def _verified_claims(self, token: str) -> dict[str, Any]:
        header = jwt.get_unverified_header(token)
        algorithm = header.get("alg")
        key: str | jwt.PyJWK
        if algorithm == "HS256" and self._secret:
            key = self._secret.get_secret_value()
        elif algorithm in _ASYMMETRIC and self._signing_keys:
            key = await self._signing_keys.find(header.get("kid"))
        else:
            raise jwt.InvalidAlgorithmError
        return jwt.decode(
            token,
            key,
            algorithms=[algorithm],
            audience="authenticated",
            issuer=self._issuer,
            # A token is often used within the second of its issue, by a clock that runs behind.
            options={"require": ["exp", "sub", "aud"], "verify_iat": False},
        )
