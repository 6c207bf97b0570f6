/** Keeps the screen on during a game. Browsers allow that only over HTTPS, or on this machine. */

/** @type {Promise<WakeLockSentinel?>?} */
let lock = null;

/** @param {boolean} isWanted */
export function keepAwake(isWanted) {
  if (isWanted && !lock && !document.hidden) {
    lock = navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  } else if (!isWanted) {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

// The browser lets go of the lock when the page is hidden. The next news asks for it again.
document.addEventListener("visibilitychange", () => document.hidden && keepAwake(false));
