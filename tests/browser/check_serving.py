"""How the app reaches a browser: the build, the local site, and deployed addresses."""

import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import Future
from types import SimpleNamespace

import httpx
import pytest
from playwright.async_api import expect
from starlette.responses import PlainTextResponse

from hyrox_cli.errors import CommandError
from hyrox_cli.local.client_build import (
    build_client,
    client_folder,
    client_problem,
    wait_for_build,
)
from hyrox_cli.local.client_site import ClientSite
from hyrox_cli.local.home import Home

from tests.browser.phone import Phone

OWN = "http://127.0.0.1:8000"


def local_site(built, hosted=False):
    demo = SimpleNamespace(email="demo@example.com", password="secret")
    backend = SimpleNamespace(hosted=hosted, demo=demo, url="https://x.test", publishable_key="k")
    app = ClientSite(PlainTextResponse("the API"), built, backend)
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=OWN)


@pytest.mark.parametrize(
    ("hosted", "method", "headers", "status"),
    [
        (False, "POST", {"origin": OWN}, 200),
        (True, "POST", {"origin": OWN}, 403),
        (False, "GET", {}, 403),
        (False, "OPTIONS", {"origin": "http://other.test"}, 403),
        (False, "POST", {"origin": "http://127.0.0.1:9000"}, 403),
        (False, "POST", {"origin": "http://other.test:8000", "host": "other.test:8000"}, 403),
    ],
)
async def test_the_demo_login_is_only_for_the_local_app(hosted, method, headers, status):
    reply = await local_site(Future(), hosted).request(method, "/demo-login", headers=headers)
    assert reply.status_code == status
    assert ("secret" in reply.text) == (status == 200)


def test_the_demo_login_has_no_cors_in_the_real_stack(site):
    reply = site.anonymous().post("/demo-login", headers={"origin": site.status["api_url"]})
    assert reply.json()["email"] == site.status["demo_email"]
    assert "access-control-allow-origin" not in reply.headers


async def test_a_failed_build_leaves_the_api_up_and_says_why(site, tmp_path):
    sources = tmp_path / "client"
    shutil.copytree(client_folder(), sources, ignore=shutil.ignore_patterns("node_modules"))
    (sources / "src/main.tsx").write_text('import "./missing-file";')
    built = Future()
    with pytest.raises(CommandError, match="missing-file") as failure:
        build_client(sources)
    built.set_exception(failure.value)

    home = Home(tmp_path)
    await wait_for_build(built, home, progress=None)
    assert "missing-file" in client_problem(home)
    assert "network" not in client_problem(home)
    assert "missing-file" in (await local_site(built).get("/")).text
    assert (await local_site(built).get("/health")).text == "the API"


def test_a_wheel_holds_all_that_the_build_reads(site, tmp_path):
    build = [sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", tmp_path]
    subprocess.run(build, cwd=client_folder().parent, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    # A build's folder is named by the hash of its sources.
    assert build_client(tmp_path / "hyrox_cli/client") == build_client(client_folder())


async def test_each_request_goes_to_its_deployed_function(site, browser):
    # The same stack under its other name stands for a function on another origin.
    function = site.status["api_url"].replace("127.0.0.1", "localhost")
    urls = {key: site.status[key] for key in ("supabase_url", "publishable_key")}
    urls["routes"] = {"today": function}
    async with Phone.open(browser, site, service_workers="block") as phone:
        await phone.page.route("**/hyrox-urls.json", lambda route: route.fulfill(json=urls))
        await phone.page.reload()
        await phone.button("Create account").wait_for()
        await expect(phone.button("Try the demo athlete")).to_be_hidden()
        async with phone.page.expect_response(f"{function}/v1/today*") as reply:
            await phone.sign_in_new()
        assert (await reply.value).ok
        await expect(phone.button("Finish workout")).to_be_visible()
        assert phone.crashes == []
