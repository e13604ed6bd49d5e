"""Checks the Docker files as far as that goes without a Docker engine."""

import json
import os
import subprocess
import tomllib
from pathlib import Path

import pytest

from conceptary.settings import cluster_settings, default_nodes
from tests.servers import conda_package

ROOT = Path(__file__).parents[1]


def compose_config(**variables):
    program = conda_package("docker-compose", "bin/docker-compose") / "bin/docker-compose"
    command = [program, "--env-file", os.devnull, "--profile", "gpu", "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    result = compose_config(ELASTIC_PASSWORD="s3cret")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["services"]


@pytest.mark.servers
def test_there_is_no_default_password():
    result = compose_config()
    assert result.returncode != 0
    assert "Put ELASTIC_PASSWORD" in result.stderr


@pytest.mark.servers
def test_every_port_is_on_loopback(services):
    assert {port["host_ip"] for service in services.values() for port in service["ports"]} == {"127.0.0.1"}


@pytest.mark.servers
@pytest.mark.parametrize("app", ["app", "app-gpu"])
def test_the_app_logs_in_to_the_cluster(services, app, monkeypatch):
    for name, value in services[app]["environment"].items():
        monkeypatch.setenv(name, value)
    settings, cluster = cluster_settings(default_nodes()), services["elasticsearch"]["environment"]
    assert settings.nodes == ("http://elasticsearch:9200",)
    assert settings.password == cluster["ELASTIC_PASSWORD"] == "s3cret"
    assert cluster["xpack.security.enabled"] == "true"


@pytest.mark.servers
def test_the_image_and_the_service_start_the_same_command(services):
    assert f"CMD {json.dumps(services['app']['command'])}" in (ROOT / "Dockerfile").read_text()


@pytest.mark.servers
def test_only_the_gpu_profile_needs_a_gpu(services):
    assert [name for name, service in services.items() if "deploy" in service] == ["app-gpu"]
    assert services["app-gpu"]["profiles"] == ["gpu"]
    assert services["app-gpu"]["build"]["args"] == {"EXTRAS": "[tagger]"}


def test_the_build_context_has_all_that_pip_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = [name.rstrip("*") for name in project["tool"]["setuptools"]["packages"]["find"]["include"]]
    allowed = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    assert allowed >= {"pyproject.toml", project["project"]["readme"], *packages}
