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
    // Notebook 7 would take the arrow keys from the ipywidgets controls beside the drawing.
    new ResizeObserver(() => {
      el.closest(".widget-vbox")?.setAttribute("data-lm-suppress-shortcuts", "true");
    }).observe(el);
  },
};
