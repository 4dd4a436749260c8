window.dash_clientside ??= {};
dash_clientside.sankey = {
  // plotly takes half a second to turn one diagram into the next, but draws a new one at once.
  startAfresh() {
    const plot = document.querySelector("#sankey-diagram .js-plotly-plot");
    plot?.once?.("plotly_beforeplot", () => plot.querySelector(".sankey")?.remove());
  },

  savePicture() {
    const format = dash_clientside.callback_context.triggered_id.replace("sankey-", "");
    const plot = document.querySelector("#sankey-diagram .js-plotly-plot");
    const { offsetWidth: width, offsetHeight: height } = plot;
    Plotly.downloadImage(plot, { format, width, height, scale: 2, filename: "sankey" });
  },
};
