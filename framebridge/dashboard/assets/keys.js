// A key presses the button, or enters the field, that names it in `data-key`, unless the user is typing.
addEventListener("keydown", (event) => {
  const { target, key } = event;
  const typing = target.matches("input, textarea");
  const press = (element) => {
    if (!element) return;
    event.preventDefault();
    if (element.matches("input")) element.focus();
    else if (!event.repeat) element.click();
  };
  if (event.ctrlKey || event.metaKey) {
    if (key !== "Enter") return;
    // Dash learns of the last letters typed only a moment later.
    if (target.matches("textarea")) dash_clientside.set_props(target.id, { value: target.value });
    press(document.querySelector('[data-key="ctrl+enter"]'));
  } else if (typing) {
    if (key === "Escape" || (key === "Enter" && target.id === "review-note")) target.blur();
  } else if (key === "Enter" && target.matches(".ag-cell")) {
    press(target.querySelector("a"));
  } else if (!event.altKey) {
    // On a Cyrillic or Korean layout, a key stands for the Latin letter in its place.
    const name = /^[ -~]$/.test(key) ? key : event.code.replace(/^Key/, "");
    press(document.querySelector(`[data-key="${CSS.escape(name.toLowerCase() || key)}"]`));
  }
});
