/** On a question's slide, the next step shows the answer, and a step back takes it away. */
export function stepThroughAnswers() {
  for (const step of document.querySelectorAll(".answer-step")) {
    const question = step.previousElementSibling?.querySelector(".cutline-question");
    const button = question?.querySelector(".reveal-answer");
    if (!question || !(button instanceof HTMLElement)) continue;
    const isTaken = () => step.matches(".visible");

    /** @param {{ fragments?: Element[] }} event */
    const follow = ({ fragments = [step] }) => {
      if (Reveal.isPrintView() || !fragments.includes(step)) return;
      if (!Reveal.getCurrentSlide().contains(step)) return;
      if (isTaken()) button.click();
      else question.dispatchEvent(new Event("reset"));
    };
    for (const type of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) {
      Reveal.on(type, follow);
    }
    // The button takes the step too, so that the next key is not spent on it.
    button.addEventListener("click", () => {
      if (!isTaken()) Reveal.navigateFragment(Number(step.getAttribute("data-fragment-index")));
    });
  }
}
