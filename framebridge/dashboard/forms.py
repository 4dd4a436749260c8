"""The Overview's forms, each of which starts a job."""

import dash_mantine_components as dmc
from dash import Dash, Input, State, html, set_props

from framebridge.alignment.evidence import KINDS
from framebridge.dashboard import uploads, widgets
from framebridge.dashboard.page import Query
from framebridge.dashboard.pairs import start_aligning
from framebridge.dashboard.site import Site
from framebridge.errors import FramebridgeError
from framebridge.graph.connection import Row
from framebridge.graph.lexicons import list_resources
from framebridge.jobs.resources import load, load_path

MENUS = ("align-source", "align-target", "catalogue-name")


def menu_options(resources: list[Row]) -> tuple[list, list, list]:
    """For each of MENUS."""
    loaded = [r["name"] for r in resources if r["loaded"] and r["frames"]]
    catalogue = [
        {"value": r["name"], "label": f"{r['name']} ({'loaded' if r['loaded'] else r['title']})"}
        for r in sorted(resources, key=lambda resource: resource["loaded"])
        if r.get("from_catalogue", True)
    ]
    return loaded, loaded, catalogue


def layout(resources: list[Row], query: Query) -> html.Div:
    sources, targets, catalogue = menu_options(resources)
    align = widgets.card(
        "Align two resources",
        widgets.tools(
            dmc.Select(
                id=MENUS[0],
                label="Source",
                data=sources,
                value=query.text("source") or None,
                flex=1,
            ),
            dmc.Select(
                id=MENUS[1],
                label="Target",
                data=targets,
                value=query.text("target") or None,
                flex=1,
            ),
        ),
        dmc.MultiSelect(
            id="align-using", label="Evidence", placeholder="All kinds", data=list(KINDS)
        ),
        uploads.chooser("align-gold", "Choose a gold file, if you have one"),
        widgets.button("Align", "align-start", variant="filled"),
    )
    upload = widgets.card(
        "Add your own lexicon",
        widgets.tools(
            dmc.TextInput(id="upload-name", label="Name", value="", flex=1),
            dmc.TextInput(id="upload-language", label="Language code", value="", w=130),
        ),
        widgets.muted(
            "A TSV, CSV or xlsx table with a column frame, and any of lemma, pos, role, core, "
            "definition, synset and example."
        ),
        uploads.chooser("upload-file", "Choose or drop a file"),
        dmc.Checkbox(id="upload-replace", label="Replace a resource of this name", checked=False),
        widgets.button("Load the file", "upload-start", variant="filled"),
    )
    published = widgets.card(
        "Add a published resource",
        dmc.Select(id=MENUS[2], label="Catalogue", data=catalogue),
        dmc.Checkbox(id="catalogue-sentences", label="With annotated sentences", checked=True),
        widgets.button("Load the resource", "catalogue-start", variant="filled"),
    )
    return widgets.keeping_input([align, upload, published], "columns forms", "overview-changed")


def connect(app: Dash, site: Site) -> None:
    uploads.connect_chooser(app, "align-gold")
    uploads.connect_chooser(app, "upload-file")

    @app.callback(
        Input("align-start", "n_clicks"),
        *(State(f"align-{field}", "value") for field in ("source", "target", "using")),
        *(State("align-gold", part) for part in ("contents", "filename")),
    )
    def align(_: int, source: str, target: str, using: list, contents: str, file: str) -> None:
        if not (source and target):
            raise FramebridgeError("Choose a source and a target.")
        gold = uploads.keep(site.workspace.settings, contents, file) if contents else None
        start_aligning(site, source, target, using=using or None, gold=gold)
        set_props("align-gold", {"contents": None, "filename": None})  # it is this pair's only

    @app.callback(
        Input("upload-start", "n_clicks"),
        *(State(f"upload-{field}", "value") for field in ("name", "language")),
        State("upload-replace", "checked"),
        *(State("upload-file", part) for part in ("contents", "filename")),
    )
    def upload(_: int, name: str, language: str, replace: bool, contents: str, file: str) -> None:
        name, language = name.strip(), language.strip()
        if not (contents and name and language):
            raise FramebridgeError("Give a name, a language code such as pt, and a file.")
        if not replace and any(loaded["name"] == name for loaded in list_resources(site.graph)):
            raise FramebridgeError(f"{name} is loaded. Choose another name, or tick Replace.")
        path = uploads.keep(site.workspace.settings, contents, file)
        site.activity.start(
            f"Loading {name}",
            lambda ws: load_path(ws, path, name=name, language=language, sentences=True).summary(),
        )

    @app.callback(
        Input("catalogue-start", "n_clicks"),
        State("catalogue-name", "value"),
        State("catalogue-sentences", "checked"),
    )
    def fetch(_: int, name: str | None, sentences: bool) -> None:
        if not name:
            raise FramebridgeError("Choose a resource from the catalogue.")
        site.activity.start(
            f"Loading {name}", lambda ws: load(ws, name, sentences=sentences).summary()
        )
