// Buttons with a `data-action` report to one callback, so that it can redraw them freely.
(() => {
  let count = 0;
  const report = (data) => dash_clientside.set_props("review-action", { data: { ...data, count: ++count } });

  addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    // A verdict given before the next pair shows would fall on a pair that was not meant.
    if (button && !document.querySelector("#review-frame[data-dash-is-loading]")) report(button.dataset);
  });
})();
