// Keeps a small choice on this device. Where the browser forbids that, it lasts as long as the page.

/** @param {"localStorage" | "sessionStorage"} store The second is for one tab alone. */
export function remembered(name, store = "localStorage") {
  let value = null;
  try {
    value = JSON.parse(window[store].getItem(name));
  } catch {}
  return {
    get: () => value,
    set(next) {
      value = next;
      try {
        window[store].setItem(name, JSON.stringify(next));
      } catch {}
    },
  };
}
