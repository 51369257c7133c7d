"""Fireworks' dedicated deployments, and the adapters loaded on them."""

from dataclasses import dataclass

import fireworks
from fireworks.types import Deployment
from fireworks.types.shared import DeployedModel

from hyrox_coach.core.errors import Conflict, Invalid, NotFound
from hyrox_coach.tuning.providers.fireworks_account import (
    Account,
    create_once,
    explained,
    found,
    last_part,
)

_GONE = ("DELETING", "DELETED")


@dataclass(frozen=True)
class Serving:
    account: Account

    def deployment(self, name: str) -> Deployment | None:
        deployment = found(lambda: self.account.sdk.deployments.get(name))
        return deployment if deployment and deployment.state not in _GONE else None

    def require(self, name: str) -> Deployment:
        if deployment := self.deployment(name):
            return deployment
        raise NotFound(
            f"There is no deployment named {name}. `hyrox-coach tune status` lists them."
        )

    def deployments(self) -> list[Deployment]:
        with explained():
            return [each for each in self.account.sdk.deployments.list() if each.state not in _GONE]

    def deploy(self, name: str, base_model: str, shape: str | None, replicas: int) -> bool:
        """False if it was there already. It scales to zero when idle."""
        deployment, created = create_once(
            lambda: self.deployment(name),
            lambda: self.account.sdk.deployments.create(
                deployment_id=name,
                base_model=base_model,
                deployment_shape=shape or fireworks.omit,
                enable_addons=True,
                min_replica_count=0,
                max_replica_count=replicas,
            ),
        )
        if deployment.base_model != base_model or not deployment.enable_addons:
            raise Conflict(
                f"A deployment named {name} exists, and does not take adapters of {base_model}. "
                "Choose another name."
            )
        return created

    def is_ready(self, name: str) -> bool:
        deployment = self.require(name)
        if deployment.state == "FAILED":
            why = deployment.status.message if deployment.status else "no reason was given"
            raise Invalid(f"{name} failed: {why}. Remove it: hyrox-coach tune teardown {name}")
        return deployment.state == "READY"

    def loaded(self, name: str) -> list[DeployedModel]:
        path = self.account.path("deployments", name)
        with explained():
            return [each for each in self.account.sdk.lora.list() if each.deployment == path]

    def loaded_adapter(self, name: str, adapter: str) -> DeployedModel | None:
        path = self.account.path("models", adapter)
        return next((each for each in self.loaded(name) if each.model == path), None)

    def require_fit(self, deployment: Deployment, adapter: str) -> None:
        details = self.account.model(adapter).peft_details
        if details is None:
            raise Invalid(f"{adapter} is not an adapter.")
        if details.base_model != deployment.base_model:
            raise Invalid(
                f"{adapter} was tuned on {details.base_model}, and {last_part(deployment.name)} "
                f"serves {deployment.base_model}."
            )

    def load(self, name: str, adapter: str) -> None:
        path = self.account.path
        create_once(
            lambda: self.loaded_adapter(name, adapter),
            lambda: self.account.sdk.lora.load(
                model=path("models", adapter), deployment=path("deployments", name)
            ),
        )

    def is_loaded(self, name: str, adapter: str) -> bool:
        loaded = self.loaded_adapter(name, adapter)
        if loaded and loaded.status and loaded.status.code not in (None, "OK"):
            raise Invalid(f"{adapter} did not load: {loaded.status.message}")
        return bool(loaded and loaded.state == "DEPLOYED")

    def address(self, name: str, adapter: str) -> str:
        """What a chat request gives as its model."""
        return f"{self.account.path('models', adapter)}#{self.account.path('deployments', name)}"

    def unload(self, loaded: DeployedModel) -> None:
        found(lambda: self.account.sdk.lora.unload(last_part(loaded.name)))

    def remove(self, name: str, *, even_in_use: bool) -> None:
        ignore_checks = True if even_in_use else fireworks.omit
        found(lambda: self.account.sdk.deployments.delete(name, ignore_checks=ignore_checks))
