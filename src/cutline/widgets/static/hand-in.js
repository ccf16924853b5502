import { frame } from "./base.js";
import { notebookButton } from "./download.js";

export function draw(host) {
  frame(host, "hand-in", "Hand in").append(notebookButton());
}
