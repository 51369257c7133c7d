"""SQS, which only wakes a worker. A message holds a job's id, and the job stays in Postgres."""

import asyncio
import json
import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hyrox_coach.core.errors import Unavailable

if TYPE_CHECKING:
    from mypy_boto3_sqs import SQSClient

MESSAGES_PER_REQUEST = 10
TIMEOUT_S = 2
_REGION = re.compile(r"//sqs\.([a-z0-9-]+)\.")


class JobQueue:
    def __init__(self, url: str) -> None:
        self._url = url

    async def send(self, job_ids: Sequence[int]) -> None:
        for start in range(0, len(job_ids), MESSAGES_PER_REQUEST):
            await asyncio.to_thread(self._send, job_ids[start : start + MESSAGES_PER_REQUEST])

    def _send(self, job_ids: Sequence[int]) -> None:
        from botocore.exceptions import BotoCoreError, ClientError

        refusal = Unavailable(
            "The queue at HYROX_QUEUE_URL did not take the jobs. The next sweep sends them again.",
            code="queue_unavailable",
        )
        try:
            reply = self._client.send_message_batch(
                QueueUrl=self._url,
                Entries=[{"Id": str(n), "MessageBody": json.dumps({"job_id": n})} for n in job_ids],
            )
        except (BotoCoreError, ClientError) as error:
            raise refusal from error
        if reply.get("Failed"):
            raise refusal

    @cached_property
    def _client(self) -> "SQSClient":
        import boto3
        from botocore.config import Config

        config = Config(
            connect_timeout=TIMEOUT_S,
            read_timeout=TIMEOUT_S,
            retries={"mode": "standard", "total_max_attempts": 2},
        )
        region = _REGION.search(self._url)
        return boto3.Session().client("sqs", region[1] if region else None, config=config)
