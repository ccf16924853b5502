type Child = Node | string | number | false | null | undefined | Child[];

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes?: Record<string, unknown>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag];
export function frame(host: HTMLElement, kind: string, label: string): HTMLElement;
export function write(node: Node, text: string): void;
export function uniqueId(): string;
export function nearest(distances: number[]): number;
export function announcer(root: HTMLElement): (text: string) => void;
export function slider(
  table: { name: string; labels: string[]; start: number; speak?: (position: number) => string },
  onMove: (position: number) => void,
): {
  element: HTMLElement;
  position(): number;
  show(position: number, spoken?: string): void;
  move(position: number): void;
};
export function prose(text: string): (HTMLElement | string)[];
export function figure(host: HTMLElement, kind: string, title: string): HTMLElement;
export function svg(
  tag: string,
  attributes?: Record<string, unknown>,
  ...children: Child[]
): SVGElement;
export function choices<Value>(
  legend: string,
  options: { label: string; value: Value; checked?: boolean }[],
  onPick: (value: Value) => void,
): HTMLElement;
export function percent(share: number): string;
export function decimal(value: number | null): string;
export function grouped(count: number): string;
