// What our modules find on the window.

// A drawn mark, or a group of them.
interface VegaItem {
  marktype?: string;
  items: VegaItem[];
  datum: { row?: number; spot?: number; panel: number; start: number; end: number };
  bounds: { contains(x: number, y: number): boolean };
}

interface VegaRuntime {
  // biome-ignore lint/suspicious/noExplicitAny: each drawing has parameters of its own
  signal(name: string, value?: unknown): any;
  data(name: string, rows: unknown[]): void;
  description(text: string): void;
  scenegraph(): { root: VegaItem };
  addEventListener(type: string, listener: (event: Event, item: VegaItem | null) => void): void;
  runAsync(): Promise<unknown>;
  finalize(): void;
}

interface Window {
  dendrolect?: object;
  vegaEmbed?: (container: Element, spec: object, options: object) => Promise<{ view: VegaRuntime }>;
}
