"""The graph as py2neo objects, for notebooks. It needs the extra `framebridge[py2neo]`."""

from typing import Any

from py2neo.ogm import Model, ModelMatch, Property, RelatedFrom, RelatedTo, Repository

from framebridge.jobs.workspace import Workspace

__all__ = ["Alignment", "Frame", "LexicalUnit", "Resource", "Role", "Synset", "repository"]


def repository(workspace: Workspace | None = None) -> Repository:
    """The workspace's graph, whose server is started if need be. Use it only to read."""
    with Workspace(workspace.settings if workspace else None) as own:
        address = own.graph.address
    return Repository(address.uri, name=address.database, auth=(address.username, address.password))


class _Stored(Model):
    @classmethod
    def match(cls, repository: Repository, primary_value: Any = None) -> ModelMatch:
        """Only framebridge's nodes: a server may hold other people's of the same labels."""
        return super().match(repository, primary_value).where("_:Framebridge")


class Resource(_Stored):
    __primarykey__ = "name"

    name = Property()
    kind = Property()
    language = Property()
    version = Property()
    licence = Property()

    frames = RelatedFrom("Frame", "IN")


class Frame(_Stored):
    """`frame.aligned.get(other, "score")` reads a property of an edge."""

    __primarykey__ = "id"

    id = Property()
    name = Property()
    resource = Property()
    definition = Property()

    roles = RelatedTo("Role", "HAS_ROLE")
    units = RelatedFrom("LexicalUnit", "EVOKES")
    parents = RelatedTo("Frame", "RELATED")
    linked = RelatedTo("Frame", "LINKED")
    aligned = RelatedTo("Frame", "ALIGNED")


class Role(_Stored):
    __primarykey__ = "id"

    id = Property()
    name = Property()
    core = Property()
    definition = Property()

    linked = RelatedTo("Role", "LINKED")
    aligned = RelatedTo("Role", "ALIGNED")


class LexicalUnit(_Stored):
    lemma = Property()
    pos = Property()
    language = Property()
    definition = Property()

    frames = RelatedTo("Frame", "EVOKES")
    synsets = RelatedTo("Synset", "MEANS")


class Synset(_Stored):
    __primarykey__ = "id"

    id = Property()
    gloss = Property()
    babelnet = Property()

    units = RelatedFrom("LexicalUnit", "MEANS")


class Alignment(_Stored):
    """The Run of two resources. Its id is the `run` of its ALIGNED edges."""

    __primarylabel__ = "Run"
    __primarykey__ = "id"

    id = Property()
    source = Property()
    target = Property()
    methods = Property()
    n = Property()
    accuracy = Property()
