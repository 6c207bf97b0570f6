/** What this device remembers. Where the browser forbids that, it lasts as long as the page. */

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

/** Returns what proves to the server that this is the same browser as before.
 * A new browser makes one secret. One that has played under an earlier release may have several. */
export function secrets() {
  if (!recall("secrets")) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    remember("secrets", bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("secrets").split(" ");
}
