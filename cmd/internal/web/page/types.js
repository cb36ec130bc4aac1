// The shapes of what the server takes and gives. Each is the part of a Go type that the page reads.

/** @typedef {{x: number, y: number}} Cell */
/** @typedef {[number, number]} Point A place on the drawn map, in cell widths. */
/** @typedef {{file: string, line: number, column: number, end_line: number, end_column: number}} Place */
/**
 * @typedef {Place & {
 *   severity: "error" | "warning", code: string, message: string, fix?: string,
 *   related?: (Place & {message: string})[], command?: string,
 * }} Diagnostic
 */
/** @typedef {{file: string, texts: Record<string, string>}} Draft */
/** @typedef {{paint: string, name: string, level: number, cells: Cell[], line?: [Point, Point]}} Stroke */
/** @typedef {{file: string, kind: string, title: string}} Game */
/**
 * @typedef {{
 *   project: string, identities: Record<string, string>, rules: string, compare: string, map_file: string, roster: string, as: string, from: Cell | null, strokes: Stroke[],
 *   settings: Record<string, string>, games: Game[], examples: string[], keywords: Record<string, string[]>, max_turns: number,
 * }} Session
 */
/** @typedef {{file: string, text: string, version: string}} SavedFile */
/** @typedef {{diagnostics: Diagnostic[], title: string, files: string[], bases: string[], needs: string[], example: string, paints: Record<string, string[]>}} Verdict */
/**
 * @typedef {{
 *   name: string, detail: string, doc: string, type: string, group: string, default: string, value: string, options: string[],
 *   range?: {low: number, high: number, step: number}, problem: string,
 * }} Control
 */
/** @typedef {{controls: Control[], moves: {name: string, detail: string, doc: string}[], rolls: boolean, profiles: string[], roster_problem: string}} Panel */
/**
 * @typedef {{
 *   name: string, detail: string, color: string, dark: string, hidden: boolean, levels?: number[],
 * }} Kind A terrain, feature, edge, link or figure.
 */
/** @typedef {{terrain: number, features: {kind: number, level: number}[], elevation: number}} Tile */
/** @typedef {{at: Cell, middle: Point, size: number, cells?: Cell[]}} Piece */
/** @typedef {{line: [Point, Point], open: boolean}} Door */
/**
 * @typedef {{
 *   width: number, height: number, layout: string, runs: number[], tiles: Tile[], image: boolean,
 *   kinds: Record<"terrain" | "feature" | "edge" | "link" | "figure", Kind[]>, areas?: {name: string, middle: Point}[],
 *   figures: (Piece & {kind: number})[], doors: Door[], changed: boolean,
 *   place_cells: Record<string, Cell[]>, mover: Piece, warnings: Diagnostic[],
 * }} Ground
 */
/** @typedef {{name: string, color: string, dark: string, count: number}} Shade */
/** @typedef {{shades: Shade[], cells: number, numbers: string, risky: boolean, comparing: boolean, note: string}} Reach */
/** @typedef {{left: number, top: number, right: number, bottom: number, cell: number, dark: boolean}} Frame */
/**
 * @typedef {{
 *   kind: "fill" | "stroke" | "text" | "pixels" | "backdrop", color?: string, path?: string, size?: number,
 *   at?: number[], anchor?: number, bold?: boolean, text?: string, pixels?: string,
 * }} Shape
 */
/** @typedef {{frame: Frame, under: Shape[], over: Shape[]}} Layers */
/** @typedef {{sign: string, label: string, pool: string, place: Place | null, origin: Place | null}} Line */
/** @typedef {{when: string, action: string, price: string, lines: Line[]}} Step */
/**
 * @typedef {{
 *   to: Cell, in_reach: boolean, summary: string, cause: string, plan: string, command: string, sketch: string, steps: Step[], reports: string[],
 * }} Route
 */
/** @typedef {{now: Route, before: Route | null, legend: {name: string, dashed: boolean}[]}} Routes */
/** @typedef {{title: string, place: Place, failures: Diagnostic[]}} Test */
/** @typedef {{tests: Test[], clauses: number, uncovered: Place[]}} TestRun */
/** @typedef {{summary: string, place: Place | null, command: string}} Change */
/** @typedef {{headline: string, backing: string, notes: string[], changes: Change[]}} Difference */
/** @typedef {{message: string, diagnostics: Diagnostic[]}} Trouble */

export {};
