"""What publishers and reviewers say of a pair of frames."""

from collections import defaultdict

from framebridge.dashboard.site import Site
from framebridge.etl.sssom import Verdict
from framebridge.graph.connection import Row
from framebridge.jobs.gold import gold_links
from framebridge.jobs.verdicts import verdicts
from framebridge.model import Link, frame_id

AGREES, DISAGREES, SILENT = "gold agrees", "gold disagrees", "no gold"


class Gold:
    """The gold of one pair of resources, by frame id. It is `by_names` if most are equal."""

    def __init__(self, links: list[Link], judged: list[Verdict]) -> None:
        self._targets: defaultdict[str, set[str]] = defaultdict(set)
        for link in links:
            source = frame_id(link.source_resource, link.source)
            self._targets[source].add(frame_id(link.target_resource, link.target))
        self.by_names = 2 * sum(link.source == link.target for link in links) > len(links)
        self._rejected = {(v.source_id, v.target_id) for v in judged if v.decision == "reject"}
        self._unmatched = {v.source_id for v in judged if v.decision == "no_match"}

    def targets(self, source: str) -> set[str]:
        return self._targets.get(source, set())

    def opinion(self, source: str, target: str) -> str:
        if target in self.targets(source):
            return AGREES
        denied = source in self._unmatched or (source, target) in self._rejected
        return DISAGREES if denied or self.targets(source) else SILENT


def gold_of(site: Site, run: Row) -> Gold:
    pair = site.workspace, run["source"], run["target"]
    judged = verdicts(*pair)
    key = "gold", site.state(), run["id"], tuple(judged)
    return site.remember(key, lambda: Gold(gold_links(*pair), judged))
