"""The deployment files, as their own tools read them."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import yaml

from tests.support.needs import missing

ROOT = Path(__file__).parents[2]
REQUIRED = {"YEARLINE_CONTACT": "tests@example.org", "GRAFANA_PASSWORD": "for-this-test"}


def tool(name):
    return shutil.which(name) or missing(f"{name} on PATH")


def output(*command, env=None):
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def compose(*options, variables=REQUIRED):
    env = {"PATH": os.environ["PATH"], "HOME": os.environ.get("HOME", "/"), **variables}
    arguments = ("--file", "deploy/compose.yaml", *options, "config", "--format", "json")
    return json.loads(output(tool("docker-compose"), *arguments, env=env))["services"]


def manifests(folder):
    return list(yaml.safe_load_all(output(tool("kubectl"), "kustomize", f"deploy/kubernetes/{folder}")))


def image_settings():
    return dict(re.findall(r"\b(YEARLINE_\w+)=(\S+)", (ROOT / "Dockerfile").read_text()))


def panel_queries():
    board = json.loads((ROOT / "monitoring/grafana/dashboards/yearline.json").read_text())
    return [
        (panel["title"], target["expr"]) for panel in board["panels"] for target in panel.get("targets", ())
    ]
