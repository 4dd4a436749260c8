"""A sample of every format, and ways to read one."""

from pathlib import Path

from framebridge.etl.lexicons import read_path
from framebridge.progress import SILENT
from framebridge.settings import Settings

FIXTURES = Path(__file__).parents[1] / "fixtures"
DATA, FORMATS = FIXTURES / "data", FIXTURES / "formats"
TABLE, GOLD = FORMATS / "table" / "lexicon.tsv", FORMATS / "gold.tsv"

SAMPLES = {  # by folder: the format, the language, and one file that tells the format
    DATA / "framenet_v17": ("berkeley", "en", "frame/Giving.xml"),
    DATA / "framenet-fr": ("berkeley", "fr", "frame/FR_Giving.xml"),
    DATA / "framenet-da": ("danish", "da", "framenetdata_1_0.csv"),
    DATA / "framenet-ko": ("korean", "ko", "KFN_lus.json"),
    DATA / "framenet-tr": ("turkish-framenet", "tr", "framenet.xml"),
    DATA / "propbank": ("propbank", "en", "frames/buy.xml"),
    DATA / "propbank-ru": ("propbank", "ru", "Frames/покупать-buy.xml"),
    DATA / "verbatlas-1.1.0": ("verbatlas", "en", "VA_frame_info.tsv"),
    FORMATS / "berkeley-ja": ("berkeley", "ja", "frame/Getting.xml"),
    FORMATS / "chinese-framenet": ("chinese-framenet", "zh", "buy.xml"),
    FORMATS / "chinese-propbank": ("chinese-propbank", "zh", "frames_chinese.json"),
    FORMATS / "dutch": ("dutch", "nl", "rbn_dfn_1_2.json"),
    FORMATS / "nounatlas": ("verbatlas", "en", "NA_frame_info.tsv"),
    FORMATS / "propbank-older": ("propbank", "pt", "comprar.xml"),
    FORMATS / "salsa": ("salsa", "de", "frames.xml"),
    FORMATS / "semlink": ("semlink", "en", "pb-vn2.json"),
    FORMATS / "sssom": ("sssom", "en", "links.sssom.tsv"),
    FORMATS / "swedish": ("swedish", "sv", "swefn.xml"),
    FORMATS / "table": ("table", "sv", "lexicon.tsv"),
    FORMATS / "turkish-propbank": ("turkish-propbank", "tr", "turkish-propbank.xml"),
    FORMATS / "verbatlas-1.0.3": ("verbatlas", "en", "VA_frame_ids.tsv"),
    FORMATS / "verbnet": ("verbnet", "en", "get-13.5.1.xml"),
}


def settings_in(folder, data=DATA):
    return Settings(home=folder / "home", cache=folder / "cache", data=data, sources=("folder",))


def read(path, settings, language=None, format=None):
    language = language or (SAMPLES[path][1] if path in SAMPLES else "sv")
    options = {"settings": settings, "progress": SILENT, "sentences": True}
    return read_path(path, name="mine", language=language, format=format, **options)


def frame(lexicon, name):
    return next(each for each in lexicon.frames if each.name == name)
