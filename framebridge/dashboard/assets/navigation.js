// The address is the state of a view: links change it and draw a page, and controls rewrite it.
// dcc.Location cannot do both, since it puts its own last address back after a rewrite.
(() => {
  const PAIR_PAGES = ["/sankey", "/accuracy", "/review"];
  let visit = 0;
  let pair = "";

  function draw() {
    const { pathname: path, search } = location;
    const query = new URLSearchParams(search);
    if (query.has("source") && query.has("target")) {
      pair = `?${new URLSearchParams({ source: query.get("source"), target: query.get("target") })}`;
    }
    for (const link of document.querySelectorAll(".menu a")) {
      link.ariaCurrent = link.pathname === path ? "page" : null;
      if (PAIR_PAGES.includes(link.pathname)) link.search = pair;
    }
    dash_clientside.set_props("address", { data: { path, search, visit: ++visit } });
  }

  function go(address) {
    if (!visit) return location.assign(address);
    history.pushState(null, "", address);
    scrollTo(0, 0);
    draw();
  }

  function start() {
    const main = document.getElementById("main");
    new MutationObserver(() => {
      const view = document.getElementById("view");
      if (view) document.title = `${view.dataset.title} · framebridge`;
    }).observe(main, { childList: true });
    draw();
  }

  function keepSettings() {
    const controls = dash_clientside.callback_context.inputs_list[0];
    if (location.pathname !== `/${controls[0]?.id.page}`) return;
    const query = new URLSearchParams();
    for (const { id, value } of controls) {
      // An emptied list stays in the address, so that it differs from one never chosen.
      const values = Array.isArray(value) ? (value.length ? value : [""]) : [value];
      for (const one of values) if (one != null) query.append(id.setting, one);
    }
    history.replaceState(null, "", `?${query}`.replaceAll("%3A", ":"));
  }

  function followChoice() {
    const { triggered } = dash_clientside.callback_context;
    if (triggered.length === 1 && triggered[0].value) go(triggered[0].value);
  }

  // A figure's points and a graph's nodes carry the address that they lead to.
  function followPoint(click) {
    const address = click?.points?.[0].customdata ?? click?.address;
    if (address) go(address);
  }

  addEventListener("popstate", () => location.hash || draw());
  addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="/"], .menu a');
    if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.href);
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    go(`${form.action}?${new URLSearchParams(new FormData(form))}`);
    form.reset();
  });

  window.dash_clientside ??= {};
  dash_clientside.navigation = { start, draw, keepSettings, followChoice, followPoint };
})();
