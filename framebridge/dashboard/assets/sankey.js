window.dash_clientside ??= {};
dash_clientside.sankey = {
  savePicture() {
    const format = dash_clientside.callback_context.triggered_id.replace("sankey-", "");
    const plot = document.querySelector("#sankey-diagram .js-plotly-plot");
    const { offsetWidth: width, offsetHeight: height } = plot;
    Plotly.downloadImage(plot, { format, width, height, scale: 2, filename: "sankey" });
  },
};
