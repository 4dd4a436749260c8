// The browser's half of static.py. React shows every text as text.
(() => {
  function draw(part) {
    if (Array.isArray(part)) return React.createElement(React.Fragment, null, ...part.map(draw));
    if (!part?.type) return part;
    const { children, ...properties } = part.props;
    return React.createElement(part.type.toLowerCase(), properties, draw(children));
  }

  window.framebridge = { Static: ({ content }) => draw(content) };
})();
