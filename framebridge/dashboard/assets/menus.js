// Which options a menu offers for what is typed.
window.dashMantineFunctions = {
  // The server has chosen them, by words and families that their labels may not show.
  keepAll: ({ options }) => options,

  namesHolding({ options, search }) {
    const fold = (text) => text.toLowerCase().replaceAll("_", " ");
    const wanted = fold(search.trim());
    const holding = options.filter(({ label }) => fold(label).includes(wanted));
    const later = ({ label }) => !fold(label).startsWith(wanted);
    return holding.sort((a, b) => later(a) - later(b)).slice(0, 30);
  },
};
