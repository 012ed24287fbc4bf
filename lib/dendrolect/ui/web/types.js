// The shapes of what Python and the browser send each other. This file holds no code.

/**
 * An act of the user. ui/session/acts/ declares what each kind holds besides. `work` is the key of the opening that
 * it is meant for. The act "open" makes a new key, from a `link`, a `new` grid, or a `place` in the store.
 * @typedef {{ kind: string, work?: string, value?: unknown, place?: Place, snapshot?: Snapshot | null,
 *   [part: string]: any }} Act
 * @typedef {Act & { number: number }} NumberedAct
 */

/**
 * Where a tab keeps its work: the id in the store, and the stamps that this tab has seen there.
 * @typedef {{ id: string, stamps?: string[] }} Place
 */

/**
 * Work as it is stored: ui/session/snapshot.py makes it, and store.js describes it.
 * @typedef {{ grid: string, view: string, address: Record<string, string>, title: string, size: string,
 *   digest: string, result?: string | null }} Snapshot
 * @typedef {{ id: string, title: string, size: string, digest: string, time?: number, downloaded?: string,
 *   result?: string | null }} Label
 */

/**
 * The grid of a project file, as far as the browser reads it.
 * @typedef {{ kind: string, varieties: string[], items: string[], columns: string[][],
 *   about: Record<string, string[]>, left_out_varieties: string[], left_out_items: string[],
 *   sentences?: Record<string, string>, doubtful?: [string, string, string][] }} Grid
 */

/**
 * What ui/session/browser_sync.py sends in each run. `done` is the number of the last act that it has carried out.
 * @typedef {{ token: string, run: number, done: number, link: Record<string, string>, work?: WorkNews }} News
 * @typedef {{ key: string, version: string, kept: boolean, canUndo: boolean, canRedo: boolean, remark: Remark | null,
 *   view: Record<string, string>, gridDigest: string, edits: Edits, snapshot: Omit<Snapshot, "grid"> }} WorkNews
 * @typedef {{ text: string, edit: number, undos: number }} Remark
 * @typedef {{ base: string, pieces: Record<number, string>, columns: Record<number, string[]> }} Edits
 * @typedef {{ digest: string, pieces: string[], headings: string[], sent: string, grid?: Grid }} PackedGrid
 * @typedef {{ work: string, result: string | null, change: string }} Outcome
 * @typedef {Omit<WorkNews, "snapshot"> & { snapshot: Snapshot, place: Place, grid: Grid, headings: string[] }} Work
 */

/**
 * A tree's table of cuts, from figures/cuts.py. `scale` is the height that is 0% alike, if heights are percentages.
 * @typedef {{ order: number[], runs: [number, number][], spans: [number, number][], levels: number[], heights: number[], between: boolean[],
 *   scale: number | null }} CutTable
 */

/**
 * A cluster is the leaves from `start` to before `end`. `of` gives each row's cluster.
 * @typedef {{ start: number, end: number }} Span
 * @typedef {Span & { colour: number, number: number }} Cluster
 * @typedef {{ clusters: Cluster[], of: Cluster[] }} Clusters
 */

/**
 * A change by hand, and its fork. A fork goes by the count at which a line parts it, so the root is 2.
 * @typedef {["split" | "join" | "cluster", number]} ByHand
 */

export {};
