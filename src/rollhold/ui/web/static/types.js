/**
 * The messages between the page and the server. `make page-types` writes this file.
 * @typedef {"waiting" | "playing" | "finished" | "deserted"} Stage
 * @typedef {{code: string, title: string, players: string, stage: Stage, has_room: boolean,
 *   open_seat: string | null, is_mine: boolean, notice: string}} Listing
 * @typedef {{id: string, name: string, where: string}} GuestListing
 * @typedef {{tables: Listing[], guests: GuestListing[] | null}} Overview
 * @typedef {{value: string, label: string}} Option
 * @typedef {{game: string, games: Option[], variant: string | null, variants: Option[],
 *   lowest_target: number, highest_target: number, levels: string[], caveat: string, has_room:
 *   boolean, is_closed: boolean, has_onlookers: boolean, leader: string | null, anyone_starts:
 *   boolean, i_lead: boolean}} WaitingRoom
 * @typedef {{name: string, score: number, points: number, status: string, is_lit: boolean, hints:
 *   number, wins: number}} Card
 * @typedef {"not rolled yet" | "rolled" | "can be picked" | "picked" | "set aside" | "frozen" |
 *   "round lost"} DieState
 * @typedef {{face: number | null, state: DieState}} Die
 * @typedef {{label: string, allowed: boolean}} Button
 * @typedef {"" | "loss" | "disaster" | "triumph"} Drama
 * @typedef {[name: string, gain: string, score: string]} Turn
 * @typedef {{text: string, graph: string, lines: number[][], worst: string[]}} Verdict
 * @typedef {"rematch" | "change"} Wish
 * @typedef {{result: string, standings: number[], verdict: Verdict | null, my_wish: Wish | null,
 *   readiness: string}} Ending
 * @typedef {{text: string, reasons: string[]}} Advice
 * @typedef {"roll" | "stop"} Action
 * @typedef {{action: Action, title: string, text: string}} Doubt
 * @typedef {{id: string, moves: number, at: string, cards: Card[], player: number, dice: Die[],
 *   dice_left: number, has_pairs: boolean, caption: string, line: string, roll: Button, stop:
 *   Button, rolled: boolean, drama: Drama, log: Turn[], may_undo: boolean, changed_hands: boolean,
 *   ending: Ending | null, my_turn: boolean, wants_face: boolean, paused: boolean, pick_pairs:
 *   boolean, hint: Advice | null, doubt: Doubt | null}} Board
 * @typedef {"claim" | "take back" | "take over" | "give up" | "stand in" | "open" | "remove"}
 *   SeatAction
 * @typedef {{name: string, computer: string | null, is_mine: boolean, is_away: boolean, is_open:
 *   boolean, actions: SeatAction[]}} Sitter
 * @typedef {{number: number, seat: string, is_mine: boolean}} ClaimNews
 * @typedef {{code: string, title: string, goal: string, rules: string[], target: number, hints:
 *   boolean, real_dice: boolean, waiting: WaitingRoom | null, board: Board | null, sitters:
 *   Sitter[], claims: ClaimNews[], notices: string[], leaving_closes: boolean}} TableNews
 * @typedef {{at: string, led_to: string | null}} Receipt
 * @typedef {{name: string, table: string}} Namesake
 * @typedef {{overview: Overview | null, table: TableNews | null, link: string, problem: string,
 *   receipt: Receipt | null, namesake: Namesake | null, closed: string, my_game: string}} News
 * @typedef {{do: "Hello", secrets: string[], table?: string, hidden?: boolean, host_key?: string,
 *   name?: string}} Hello
 * @typedef {{do: "Look", table: string}} Look
 * @typedef {{do: "Ping", hidden?: boolean}} Ping
 * @typedef {{do: "NewTable", name: string, is_namesake?: boolean}} NewTable
 * @typedef {{do: "Join", table: string, name: string, seat?: string | null, is_namesake?: boolean}}
 *   Join
 * @typedef {{do: "ChangeSeat", seat: string, action: SeatAction}} ChangeSeat
 * @typedef {{do: "Answer", claim: number, agree: boolean}} Answer
 * @typedef {{do: "Dismiss", table: string, text: string}} Dismiss
 * @typedef {{do: "Prefer", pick_pairs: boolean}} Prefer
 * @typedef {{do: "Choose", game?: string | null, target?: number | null, variant?: string | null,
 *   hints?: boolean | null, real_dice?: boolean | null, is_closed?: boolean | null}} Choose
 * @typedef {{do: "AddComputer", level: string}} AddComputer
 * @typedef {{do: "Start", name?: string, target?: number | null}} Start
 * @typedef {{do: "Move", at: string, action: Action, sure?: boolean}} Move
 * @typedef {{do: "Pick", at: string, die: number, on: boolean}} Pick
 * @typedef {{do: "Enter", at: string, faces: number[]}} Enter
 * @typedef {{do: "Undo", at: string}} Undo
 * @typedef {{do: "GoOn", at: string}} GoOn
 * @typedef {{do: "AskHint", at: string}} AskHint
 * @typedef {{do: "Again", at: string, wish: Wish | null}} Again
 * @typedef {{do: "RemoveGuest", guest: string}} RemoveGuest
 * @typedef {{do: "CloseTable", table: string}} CloseTable
 * @typedef {Hello | Look | Ping | NewTable | Join | ChangeSeat | Answer | Dismiss | Prefer | Choose
 *   | AddComputer | Start | Move | Pick | Enter | Undo | GoOn | AskHint | Again | RemoveGuest |
 *   CloseTable} Request
 */
export {};
