/**
 * What the server sends. app/hosting/views.py makes these.
 *
 * @typedef {{code: string, title: string, players: string, started: boolean, free: boolean,
 *   mine?: boolean}} Listing
 * @typedef {{name: string, computer: string?, mine: boolean, away: boolean, open: boolean}} Place
 * @typedef {{game: string, variant: string?, target: number, hints: boolean, real_dice: boolean,
 *   games: string[][], variants: string[][], levels: string[], targets: number[],
 *   caveat: string}} Settings
 * @typedef {{name: string, score: number, points: number, status: string, lit: boolean,
 *   hints: number}} Seat
 * @typedef {{face: number?, state: string}} Die
 * @typedef {{label: string, allowed: boolean}} Offer
 * @typedef {{verdict: string, graph: string, lines: number[][], worst: string[]}} Review
 * @typedef {{seats: Seat[], player: number, winner: number?, dice: Die[], has_pairs: boolean,
 *   caption: string, roll: Offer, stop: Offer, rolled: boolean, drama: string, log: string[][],
 *   series: string, may_undo: boolean, result: string, review: Review?, my_turn: boolean,
 *   line: string, faces_wanted: number, paused: boolean, pick_pairs: boolean,
 *   hint: {advice: string, chances: string[], reason: string}?,
 *   question: {action: string, title: string, text: string}?}} Game
 * @typedef {Listing & {at: string, goal: string, rules: string[], settings: Settings,
 *   places: Place[], leads: boolean, game: Game?}} Table
 * @typedef {{table?: Table, tables?: Listing[], problem: string}} News
 */
export {};
