"""The public Python API. docs/python.md describes it; every other module may change."""

from framebridge.errors import FramebridgeError
from framebridge.jobs import corpus as parallel_text
from framebridge.jobs.align import align, evaluate
from framebridge.jobs.audit import audit
from framebridge.jobs.backup import backup, restore
from framebridge.jobs.explain import explain
from framebridge.jobs.export import export
from framebridge.jobs.matches import frame_matches, role_matches, runs
from framebridge.jobs.queries import cypher
from framebridge.jobs.resources import add_wordnet, load, load_path, remove, resources
from framebridge.jobs.search import search
from framebridge.jobs.suggest import suggest
from framebridge.jobs.up import up
from framebridge.jobs.vectors import add_vectors
from framebridge.jobs.verdicts import record, retract, verdicts
from framebridge.jobs.workspace import Workspace
from framebridge.progress import Progress
from framebridge.settings import Settings

__all__ = [
    "FramebridgeError",
    "Progress",
    "Settings",
    "Workspace",
    "add_vectors",
    "add_wordnet",
    "align",
    "audit",
    "backup",
    "cypher",
    "evaluate",
    "explain",
    "export",
    "frame_matches",
    "load",
    "load_path",
    "parallel_text",
    "record",
    "remove",
    "resources",
    "restore",
    "retract",
    "role_matches",
    "runs",
    "search",
    "suggest",
    "up",
    "verdicts",
]
