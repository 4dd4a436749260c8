// How the cells of grids are drawn. React shows every value as text.
window.dashAgGridFunctions = {
  count: (value) => value?.toLocaleString("en") ?? "",
  share: (value) => (value == null ? "" : `${(100 * value).toFixed(1)}%`),
};

window.dashAgGridComponentFunctions = {
  Link: ({ value, data, address }) =>
    data[address] ? React.createElement("a", { href: data[address], tabIndex: -1 }, value) : value,
  Score: ({ value }) =>
    value == null
      ? null
      : React.createElement(
          "span",
          { className: "score", style: { "--share": `${100 * Math.max(value, 0)}%` } },
          value.toFixed(2),
        ),
};
