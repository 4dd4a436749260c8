from playwright.sync_api import expect

from framebridge import parallel_text
from tests.corpus.writing import ENGLISH, PORTUGUESE, saved


def test_a_band_shows_its_sentences_and_a_tab_another_report(tab, workspace, tmp_path):
    page = tab.visit("/corpus")
    expect(page.get_by_text("Nothing is stored here yet")).to_be_visible()

    english, portuguese = saved(tmp_path / "en", ENGLISH), saved(tmp_path / "pt", PORTUGUESE)
    talk = parallel_text.Parallel(english, portuguese, "en", "pt")
    parallel_text.divergences(workspace, talk, "talk")
    parallel_text.store(workspace, "talk", parallel_text.agree(english, english))
    try:
        page = tab.visit("/corpus")
        bands, pairs = page.locator(".sankey-link"), page.locator("#corpus-pairs")
        expect(bands).to_have_count(4)
        expect(pairs).to_contain_text("vendeu")  # the divergence comes first
        tab.click_shape(bands.last)
        expect(pairs).to_contain_text("dorme")
        page.get_by_role("link", name="Agreement").click()
        expect(page.get_by_text("Arguments exact")).to_be_visible()
    finally:
        parallel_text.remove(workspace, "talk")
