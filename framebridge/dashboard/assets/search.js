// The server indexes the resources for the first search, while the user still types it.
addEventListener("focusin", ({ target }) => {
  if (target.matches("[type=search]")) fetch(`${location.origin}/search/prepare`, { method: "POST" });
});
