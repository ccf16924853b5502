// Keeps the figures in the room's window and in the speaker's preview alike: see parts/shared.js.
// They talk by messages, since two pages opened from the disk cannot reach into each other.

/** @typedef {{ figure: number, control: number, state: unknown }} Change */

const figures = () => [...document.querySelectorAll("[data-figure]")];
/** @param {Element | undefined} figure */
const controls = (figure) => [...(figure?.querySelectorAll("[data-shared]") ?? [])];

export function mirrorFigures() {
  // reveal.js gives the speaker two previews, and asks only the current one for its events.
  const query = new URLSearchParams(location.search);
  const isPreview = query.has("receiver");
  document.body.classList.toggle("preview", isPreview);
  if (isPreview && !query.has("postMessageEvents")) return;

  /** @type {Window | null} */
  let other = isPreview ? parent.opener : null;
  /** @type {Map<string, Change>} The last change to each control, oldest first. */
  const latest = new Map();

  /** @param {Change} change */
  function remember(change) {
    const key = `${change.figure} ${change.control}`;
    latest.delete(key);
    latest.set(key, change);
  }
  /** @param {Change[]} changes */
  const send = (changes) => other?.postMessage({ cutline: changes }, "*");

  addEventListener("cutline-change", (event) => {
    const element = /** @type {Element} */ (event.target);
    const figure = figures().findIndex((one) => one.contains(element));
    const control = controls(figures()[figure]).indexOf(element);
    const change = { figure, control, state: /** @type {CustomEvent} */ (event).detail };
    remember(change);
    send([change]);
  });

  addEventListener("message", ({ data, source }) => {
    if (!Array.isArray(data?.cutline)) return;
    const sender = /** @type {Window | null} */ (source);
    if (isPreview ? sender !== other : sender?.parent?.opener !== window) return;
    if (sender !== other) {
      other = sender;
      send([...latest.values()]); // A preview that has just opened catches up.
    }
    for (const change of data.cutline) {
      remember(change);
      const event = new CustomEvent("cutline-follow", { detail: change.state });
      controls(figures()[change.figure])[change.control]?.dispatchEvent(event);
    }
  });

  // The preview makes itself known, and goes on doing so in case the room's window is reloaded.
  if (isPreview) {
    Reveal.on("ready", () => {
      send([]);
      setInterval(() => send([]), 1000);
    });
  }
}
