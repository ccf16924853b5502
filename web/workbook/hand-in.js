import { frame } from "../parts/base.js";
import { notebookButton } from "./download.js";
import "./hand-in.css";

export function draw(host) {
  frame(host, "hand-in", "Hand in").append(notebookButton());
}
