import { frame, html } from "../parts/base.js";
import "./bokeh.css";

export function draw(host, { title, item }) {
  const target = html("div");
  frame(host, "cutline-figure bokeh", title).append(target);
  window.Bokeh.embed.embed_item(item, target);
}
