// Ask the server how things stand: show its job and its troubles, and redraw what has changed.
(() => {
  const IDLE_MS = 2000;
  const BUSY_MS = 500;
  const DOWN = "The database is down. Start it with “framebridge db start”, and this page recovers.";
  const GONE = "The dashboard does not answer. Start it with “framebridge serve”, and this page recovers.";
  const banner = document.getElementById("banner");
  const [words, bar, close] = banner.children;
  let job; // the last one reported
  let closed; // the number of the job whose outcome is no longer news

  function show({ tone, text, share }) {
    banner.hidden = !tone;
    banner.className = tone ?? "";
    if (words.textContent !== text) words.textContent = text;
    if (share == null) bar.removeAttribute("value");
    else bar.value = share;
  }

  function catchUp(state) {
    const view = document.getElementById("view");
    if (!view || view.closest("[data-dash-is-loading]")) return;
    if (state === view.dataset.state || view.querySelector("input[aria-expanded=true]")) return;
    const store = view.querySelector("[data-told-by]")?.dataset.toldBy;
    if (store === undefined) return dash_clientside.navigation.draw();
    view.dataset.state = state;
    if (store) dash_clientside.set_props(store, { data: { action: "catch up", state } });
  }

  async function poll() {
    try {
      // An address with a user name in it cannot be the base of a request.
      const status = await (await fetch(`${location.origin}/status`)).json();
      job = status.job;
      closed ??= job.tone === "running" ? -1 : job.number;
      if (status.state === "down") show({ tone: "trouble", text: DOWN });
      else show(job.number === closed ? {} : job);
      if (status.state !== "down") catchUp(status.state);
    } catch {
      show({ tone: "trouble", text: GONE });
    }
    setTimeout(poll, job?.tone === "running" ? BUSY_MS : IDLE_MS);
  }

  close.addEventListener("click", () => {
    closed = job.number;
    show({});
  });
  poll();
})();
