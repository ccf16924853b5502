export type Point = [x: number, y: number];
export type Tick = [place: number, label: string];

export interface Chart {
  element: HTMLElement;
  plot: HTMLElement;
  caption: HTMLElement;
  ticks(across: Tick[], up: Tick[]): void;
  describe(text: string): void;
  path(kind: string, points?: Point[]): SVGElement;
  add<Mark extends Node>(node: Mark): Mark;
}

export function chart(axes: {
  title: string;
  x: string;
  y: string;
  xTicks?: Tick[];
  yTicks?: Tick[];
}): Chart;
export function trace(points: Point[]): string;
