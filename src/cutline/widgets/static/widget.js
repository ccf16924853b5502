// Follows a figure's script, and makes its `draw` an anywidget.
export default {
  render({ model, el }) {
    if (model.get("library") && !window.Bokeh) {
      document.head.append(html("script", {}, model.get("library")));
    }
    let follow = () => {};
    const link = {
      position: () => model.get("position"),
      onMove: (listener) => (follow = listener),
      move(position) {
        model.set("position", position);
        model.save_changes();
      },
    };
    const redraw = () => {
      el.replaceChildren(html("style", {}, model.get("sheet")));
      draw(el, model.get("spec"), link);
    };
    model.on("change:spec", redraw);
    model.on("change:position", () => follow(link.position()));
    redraw();
    // Jupyter takes the arrow keys from any control that does not itself carry this attribute.
    const claimKeys = ({ target }) => {
      if (target.closest(".widget-vbox")?.contains(el)) {
        target.setAttribute("data-lm-suppress-shortcuts", "true");
        // An ipywidgets slider's handle has no name of its own for a screen reader.
        const name = target.closest(".widget-slider")?.querySelector("label")?.textContent;
        if (name) target.setAttribute("aria-label", name);
      }
    };
    document.addEventListener("focusin", claimKeys);
    return () => document.removeEventListener("focusin", claimKeys);
  },
};
