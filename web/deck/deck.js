// Formulas are set first, because the handout is laid out only once.
MathJax.startup.promise.then(() =>
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    center: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    controls: false,
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  }),
);

// On a question's slide, the next step shows the answer.
Reveal.on("fragmentshown", ({ fragment }) => {
  if (fragment.matches(".answer-step")) fragment.closest(".slide").querySelector(".reveal-answer").click();
});

// A figure keeps the arrow keys while it has the focus. Escape, or a presenter's clicker, leaves it.
addEventListener(
  "keydown",
  (event) => {
    const figure = event.target.closest?.(".cutline");
    if (!figure || !["Escape", "PageUp", "PageDown"].includes(event.key)) return;
    event.stopPropagation();
    event.preventDefault();
    event.target.blur();
    if (event.key !== "Escape") Reveal[event.key === "PageUp" ? "prev" : "next"]();
  },
  true,
);
