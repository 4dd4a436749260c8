// Buttons with a `data-action` report to one callback, so that it can redraw them freely.
(() => {
  let count = 0;

  // The note is read here, since Dash learns of its last letters only a moment later.
  function report(action) {
    const note = document.getElementById("review-note").value;
    dash_clientside.set_props("review-action", { data: { ...action, note, count: ++count } });
  }

  addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    // A verdict given before the next pair shows would fall on a pair that was not meant.
    if (button && !document.querySelector("#review-frame[data-dash-is-loading]")) report(button.dataset);
  });

  // Once another frame is chosen, the next key is a verdict and not a letter.
  addEventListener("click", ({ target }) => {
    if (target.closest("[role=option]")) setTimeout(() => document.getElementById("review-other")?.blur());
  }, true);
})();
