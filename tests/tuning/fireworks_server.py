"""Fireworks' management API on loopback, for one account, with the routes that its SDK calls."""

import itertools

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from hyrox_coach.core.settings import KIMI

ACCOUNT = "accounts/gym"
_ID_PARAMETERS = {
    "supervisedFineTuningJobs": "supervisedFineTuningJobId",
    "dpoJobs": "dpoJobId",
    "deployments": "deploymentId",
}


def _refusal(status, message):
    return JSONResponse({"message": message}, status, {"retry-after-ms": "1"})


class Fireworks:
    def __init__(self):
        self.resources = {KIMI: {"name": KIMI, "tunable": True}}
        self.created, self.uploads, self.requests = [], {}, []
        self.outcome = "COMPLETED"
        self.lost_replies = 0
        self.in_use = False
        self.signed_url = None
        # Holds back each job's creation until this many runs have asked for it.
        self.barrier = None
        self._states, self._numbers = {}, itertools.count(1)
        methods = ["GET", "POST", "DELETE"]
        self.app = Starlette(routes=[Route("/v1/{path:path}", self._handle, methods=methods)])

    def of(self, kind):
        return [r for name, r in self.resources.items() if name.startswith(f"{ACCOUNT}/{kind}/")]

    async def _handle(self, request):
        name, _, verb = request.path_params["path"].partition(":")
        self.requests.append((request.method, name))
        if request.headers["authorization"] != "Bearer key":
            return _refusal(401, "The key is not valid.")
        if name.count("/") == 2:
            kind = name.rpartition("/")[2]
            if request.method == "GET":
                return JSONResponse({kind: [self._read(each["name"]) for each in self.of(kind)]})
            return await self._create(kind, await request.json(), request.query_params)
        if name not in self.resources:
            return _refusal(404, f"{name} was not found.")
        if request.method == "GET":
            return JSONResponse(self._read(name))
        if request.method == "DELETE":
            if (
                self.in_use
                and "ignoreChecks" not in request.query_params
                and "/deployments/" in name
            ):
                return _refusal(400, "The deployment is in use.")
            return JSONResponse(self.resources.pop(name))
        return await self._act(name, verb, request)

    async def _act(self, name, verb, request):
        if verb == "cancel":
            self._states[name] = ["JOB_STATE_CANCELLED"]
        elif verb == "getUploadEndpoint":
            files = (await request.json())["filenameToSize"]
            return JSONResponse({"filenameToSignedUrls": dict.fromkeys(files, self.signed_url)})
        elif self.resources[name]["state"] == "READY":
            return _refusal(400, "The dataset is already uploaded.")
        else:
            if verb == "upload":
                self.uploads[name] = await request.body()
            self.resources[name]["state"] = "READY"
        return JSONResponse({})

    def _read(self, name):
        resource = self.resources[name]
        if states := self._states.get(name):
            resource["state"] = states.pop(0)
        if resource.get("state") == "JOB_STATE_COMPLETED":
            config = resource.get("trainingConfig", resource)
            details = {"baseModel": config.get("baseModel", KIMI), "r": 16, "targetModules": []}
            self.resources[config["outputModel"]] = {
                "name": config["outputModel"],
                "peftDetails": details,
            }
        return resource

    async def _create(self, kind, body, query):
        if kind == "datasets":
            own_id, body, states = body["datasetId"], body["dataset"], ["UPLOADING"]
            if not isinstance(body["exampleCount"], str) or body["userUploaded"] != {}:
                return _refusal(400, "Bad dataset.")
        elif kind == "deployedModels":
            own_id, states = f"loaded-{next(self._numbers)}", ["DEPLOYING", "DEPLOYING", "DEPLOYED"]
            if not self.resources[body["deployment"]].get("enableAddons"):
                return _refusal(400, "Add-ons are off.")
        elif kind == "deployments":
            own_id, states = query["deploymentId"], ["CREATING", "CREATING", "READY"]
        else:
            own_id = query.get(_ID_PARAMETERS[kind]) or f"job-{next(self._numbers)}"
            states = [f"JOB_STATE_{s}" for s in ("CREATING", *["RUNNING"] * 4, self.outcome)]
            if self.resources.get(body["dataset"], {}).get("state") != "READY":
                return _refusal(400, "The dataset is not ready.")
            if barrier := self.barrier:
                await barrier.wait()
                self.barrier = None
        name = f"{ACCOUNT}/{kind}/{own_id}"
        if name in self.resources:
            return _refusal(409, f"{name} already exists.")
        self.resources[name], self._states[name] = body | {"name": name}, states
        self.created.append(kind)
        if self.lost_replies and kind.endswith("Jobs"):
            self.lost_replies -= 1
            return _refusal(503, "The reply was lost.")
        return JSONResponse(self._read(name))
