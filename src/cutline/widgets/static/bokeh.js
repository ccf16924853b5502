import { frame, html } from "./base.js";

export function draw(host, { title, item }) {
  const target = html("div");
  frame(host, "cutline-figure bokeh", title).append(target);
  window.Bokeh.embed.embed_item(item, target);
}
