// For a page whose address says what it shows, such as a tab or a form.

/** @import { Page } from "./page.js" */

/** Draws the page again when its address changes. Each address keeps its own scroll position. */
export function followAddress(/** @type {Page} */ page) {
  const scrolled = new Map();
  let here = location.hash;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    scrolled.set(here, scrollY);
    here = location.hash;
    page.redraw();
    setTimeout(() => scrollTo(0, scrolled.get(here) ?? 0));
  });
}
