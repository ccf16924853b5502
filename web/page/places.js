/**
 * Where a page teaches these words: in bold if it can be, or else in a heading, or else in prose.
 * @param {Element} article
 * @param {string[]} words In lower case.
 */
export function placeOf(article, words) {
  const holding = (/** @type {string} */ selector) =>
    [...article.querySelectorAll(selector)].filter(
      (node) =>
        !node.closest(".cutline") &&
        words.every((word) => node.textContent.toLowerCase().includes(word)),
    );
  const [bold] = holding("strong, dt").sort((a, b) => a.textContent.length - b.textContent.length);
  return bold ?? holding("h2, h3")[0] ?? holding("p, li, td")[0];
}
