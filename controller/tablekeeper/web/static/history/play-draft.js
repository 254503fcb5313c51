// A play as the Judge is writing it. The best score wins, until a crown is tapped.

/** @import { PlayPage } from "../types.js" */

/**
 * @typedef {{id: string | null, name: string, wins?: string}} Picked
 * @typedef {{key: number, position: number | null, person: string | null, name: string,
 *   score: string, won: boolean}} Entry
 */

/** As a `datetime-local` field has it. */
function localTime(/** @type {Date} */ date) {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
}

/** Only to place the crowns: the table reads the score that counts. */
function worth(/** @type {string} */ score) {
  const terms = score
    .replaceAll(",", ".")
    .replaceAll(" ", "")
    .match(/-?[\d.]+/g);
  return terms ? terms.reduce((sum, term) => sum + Number(term), 0) : null;
}

export class PlayDraft {
  /** Sent with a new play, so that sending it twice adds it once. */
  token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {Picked} */
  game = null;
  wins = "highest";
  /** @type {Entry[]} */
  players = [];
  /** @type {Entry} */
  replacing = null;
  nobodyWon = false;
  date = localTime(new Date());
  minutes = "";
  place = "";
  comment = "";
  saving = false;
  error = "";
  #byScore = true;
  #keys = 0;

  /** @param {PlayPage} [stored] */
  constructor(stored) {
    if (!stored) return;
    const { play, seconds, place, comment } = stored;
    Object.assign(this, { place, comment, wins: play.wins });
    this.game = { id: play.game, name: play.title };
    this.date = localTime(new Date(play.started * 1000));
    this.minutes = seconds ? String(Math.round(seconds / 60)) : "";
    this.players = play.players.map(({ person, name, score, won }, position) => {
      return { key: this.#keys++, position, person, name, score: String(score ?? ""), won };
    });
    this.nobodyWon = play.status === "finished" && !play.players.some(({ won }) => won);
    this.#byScore = this.players.every((player) => this.hasWon(player) === player.won);
  }

  /** @param {Picked} game */
  setGame(game) {
    this.game = game;
    this.wins = game.wins || this.wins;
  }

  /** @param {Picked} person */
  add({ id, name }) {
    const won = this.wins === "co-op" && this.players.some((player) => this.hasWon(player));
    this.players.push({ key: this.#keys++, position: null, person: id, name, score: "", won });
  }

  /**
   * @param {Entry} player
   * @param {Picked} person
   */
  replace(player, { id, name }) {
    Object.assign(player, { person: id, name, renamed: true });
    this.replacing = null;
  }

  /** @param {Entry} player */
  remove(player) {
    this.players = this.players.filter((each) => each !== player);
    this.replacing = null;
  }

  /** @param {Entry} player */
  changeSign(player) {
    player.score = player.score.startsWith("-") ? player.score.slice(1) : `-${player.score}`;
  }

  /** @param {Entry} player */
  hasWon(player) {
    const sign = { highest: 1, lowest: -1 }[this.wins];
    if (!this.#byScore || !sign) return player.won;
    const scores = this.players.map(({ score }) => worth(score)).filter((each) => each !== null);
    const own = worth(player.score);
    return own !== null && scores.every((score) => sign * own >= sign * score);
  }

  /**
   * In a co-op game, all win or lose as one.
   * @param {Entry} player
   */
  toggleWinner(player) {
    const won = !this.hasWon(player);
    for (const each of this.players)
      each.won = each === player || this.wins === "co-op" ? won : this.hasWon(each);
    this.#byScore = false;
  }

  form() {
    const { token, wins, minutes, place, comment } = this;
    return {
      ...{ token, wins, minutes, place, comment, nobody_won: this.nobodyWon },
      game: this.game?.id ?? null,
      game_name: this.game?.name ?? "",
      started: Math.floor(Date.parse(this.date) / 1000),
      players: this.players.map((player) => ({ ...player, won: this.hasWon(player) })),
    };
  }
}
