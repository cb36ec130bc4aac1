/** The queries and answers are those of `rulec batch`, which the manual's page on JSON describes in full. */

export interface Options {
  /** Rule files, maps and rosters, by the names that queries and other files use. */
  files?: Record<string, string | Uint8Array>;
  /** The engine, if it does not lie beside this module. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
}

export function load(options?: Options): Promise<Rulec>;

export interface Rulec {
  /** Adds or replaces a file, or with null removes it. */
  put(name: string, content: string | Uint8Array | null): void;
  /** Rejects with a RulecError if the query cannot be answered. A refused plan or a missing route is an answer. */
  ask<Q extends Query>(query: Q, options?: { signal?: AbortSignal }): Promise<Answers[Q["command"]] & { id?: unknown; warnings?: Diagnostic[] }>;
}

export class RulecError extends Error {
  constructor(message: string, diagnostics?: Diagnostic[]);
  diagnostics: Diagnostic[];
}

export type Query = CostQuery | EvalQuery | ReachQuery | PathQuery | ShowQuery;

export interface Answers {
  cost: Cost;
  eval: Evaluation;
  reach: Reach;
  path: Route;
  show: Outline;
}

export interface ShowQuery extends Rules { command: "show" }
export interface EvalQuery extends Mover { command: "eval"; expression: string }
export interface CostQuery extends Mover, Whereabouts { command: "cost"; plan: string }
export interface ReachQuery extends Search { command: "reach" }
export interface PathQuery extends Search { command: "path"; to?: Where; minimize?: string }

export interface Rules {
  id?: unknown;
  /** A bundled game, or the name of a file. */
  rules: string;
  with?: string[];
}

export interface Mover extends Rules {
  /** Write a fraction as a string: "1/3". */
  set?: Values;
  roster?: string;
  as?: string;
}

export interface Whereabouts {
  map?: string;
  from?: Where;
  layout?: string;
  open_doors?: boolean;
  terrain?: Record<string, string>;
  /** Such as "enemy@3,4". */
  figures?: string[];
}

export interface Search extends Mover, Whereabouts {
  moves?: string[];
  safe?: boolean;
  likeliest?: boolean;
  where?: string;
  turns?: number;
  limit?: number;
}

/** A cell, or a place that the map names. */
export type Where = string | readonly [x: number, y: number] | { x: number; y: number };
export type Value = number | boolean | string;
export type Values = Record<string, Value>;
/** A number for each pool. */
export type Amounts = Record<string, number>;

export interface Cell { x: number; y: number; name?: string }
export interface Place { file: string; line: number; column: number; end_line: number; end_column: number }
export interface Odds { chance: number | null; chance_exact: string | null }

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  code: string;
  message: string;
  fix?: string;
  related?: (Place & { message: string })[];
}

export interface Evaluation { value: Value; exact: string }

export interface Cost extends Odds {
  legal: boolean;
  cost: Amounts;
  length: number;
  unit: string;
  turns: number;
  left: Amounts;
  left_in_turn: Amounts;
  checks: Check[];
  effects: Values;
  state: Values;
  reports: Values;
  steps: Step[];
  refusal: { step: number; kind: "rule" | "budget"; message: string; price?: Amounts | null; place: Place | null; attempt: Step | null } | null;
}

export interface Check {
  name: string;
  target: Value | null;
  step: number;
  place: Place;
  chance: number | null;
  roll: { place: Place; rerolls: string[]; with_rerolls: number } | null;
}

export interface Step {
  move: string;
  turn: number;
  phase: string;
  phase_number: number;
  cell: Cell | null;
  cell_name?: string;
  choices: Values;
  facts: Values;
  price: Amounts;
  lines: (Place & { kind: string; pool: string; label: string; value: Value; extra: boolean; origin: Place | null })[];
  changes: Consequence[];
  effects: Consequence[];
  forced?: (Step & { cause: Place; stopped?: string; earlier?: boolean })[];
}

export interface Consequence { name: string; value: Value; place: Place }

export interface Reach {
  from: Cell;
  cells: (Cell & Odds & { turns: number; cost: Amounts; phase: string; phase_number: number; risky: boolean })[];
}

export interface Waypoint extends Cell { turn: number; risky: boolean; forced?: boolean; link?: string }

export interface Route extends Odds {
  found: boolean;
  turns: number;
  cost: Amounts;
  risky: boolean;
  plan: string;
  waypoints: Waypoint[];
  nearest: (Cell & { distance: number; waypoints: Waypoint[]; obstacles: { move: string; to: Cell; message: string; place: Place | null }[] }) | null;
  unmet?: { condition: "turns" | "where"; message: string };
}

export interface Entry { name: string; detail: string; doc: string }

export interface Variable extends Entry {
  type: string;
  default: string;
  rolled?: string;
  values?: Value[];
  range?: { low: number; high: number; step: number };
}

export interface Outline extends Record<"terrain" | "features" | "edges" | "links" | "figures" | "stances" | "pools" | "phases" | "rolls" | "rerolls" | "formulas" | "reports" | "tables", Entry[]> {
  title: string;
  doc: string;
  grid: string;
  four_way?: boolean;
  cell_size: string;
  unit: string;
  moves: (Entry & { choices: Variable[]; forced?: boolean })[];
  inputs: Variable[];
  turn_choices: Variable[];
  state: Variable[];
  profiles: { name: string; doc: string; settings: string[] }[];
}
