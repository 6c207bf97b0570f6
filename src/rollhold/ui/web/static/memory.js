/** What this device remembers. Where the browser forbids that, it lasts as long as the page. */

const MOST_SECRETS = 60;
/** @type {Map<string, string>} */
const fallback = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(name) ?? fallback.get(name) ?? "";
  } catch {
    return fallback.get(name) ?? "";
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    fallback.set(name, value);
  }
}

export const secrets = () => recall("secrets").split(" ").filter(Boolean);

/** A secret for one seat. It is kept before it is sent, so a lost answer cannot lose the seat. */
export function newSecret() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const secret = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  remember("secrets", [...secrets(), secret].slice(-MOST_SECRETS).join(" "));
  return secret;
}
