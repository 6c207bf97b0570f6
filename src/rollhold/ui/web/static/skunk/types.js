/**
 * The messages between the page and the server. `make page-types` writes this file.
 * @typedef {"" | "loss" | "disaster" | "triumph"} Drama
 * @typedef {{at: number, rounds: number, faces: number[], points: number, drama: Drama, line:
 *   string, count: number | null, is_over: boolean}} Board
 * @typedef {{headings: string[], rows: string[][]}} Figures
 * @typedef {{name: string, score: number, place: string, is_standing: boolean, is_seated: boolean,
 *   status: string, verdict: Figures | null}} Me
 * @typedef {{place: number, who: string, score: number}} Leader
 * @typedef {"roll" | "end round" | "undo" | "next" | "back" | "again" | "close"} Step
 * @typedef {{drama: Drama, times: number}} Square
 * @typedef {{points: number, sat: number}} Stop
 * @typedef {{letter: string, stops: Stop[], best: number[], ending: string}} RoundChart
 * @typedef {{safe: number, safe_points: number, hurt: number, wipe: number}} Odds
 * @typedef {{rule: string, exact: number, games: number[], averages: number[]}} Curve
 * @typedef {{title: string, note: string, figures: Figures | null, grid: Square[] | null, rounds:
 *   RoundChart[] | null, odds: Odds | null, curves: Curve[] | null}} Slide
 * @typedef {{names: string[], heading: string, crowd: string[], leaders: Leader[], claims:
 *   string[], steps: Step[], main_step: Step | null, real_dice: boolean, dice_prompt: string,
 *   slide: Slide | null, csv: string}} Projector
 * @typedef {{board: Board, me: Me | null, claimed: string, projector: Projector | null, link:
 *   string, problem: string, namesake: string}} News
 * @typedef {{do: "Hello", secrets: string[], table?: string, hidden?: boolean, host_key?: string,
 *   name?: string}} Hello
 * @typedef {{do: "Ping", hidden?: boolean}} Ping
 * @typedef {{do: "Join", name: string, is_namesake?: boolean}} Join
 * @typedef {{do: "Sit", at: number}} Sit
 * @typedef {{do: "Stand", at: number}} Stand
 * @typedef {{do: "Order", step: Step}} Order
 * @typedef {{do: "UseRealDice", on: boolean}} UseRealDice
 * @typedef {{do: "Enter", faces: number[]}} Enter
 * @typedef {{do: "Rename", name: string, to: string}} Rename
 * @typedef {{do: "Remove", name: string}} Remove
 * @typedef {{do: "Answer", name: string, agree: boolean}} Answer
 * @typedef {Hello | Ping | Join | Sit | Stand | Order | UseRealDice | Enter | Rename | Remove |
 *   Answer} Request
 */
export {};
