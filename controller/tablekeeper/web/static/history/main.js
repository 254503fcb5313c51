// The history as a page of its own, for any player's phone.

import { h } from "../dom.js";
import { followAddress } from "../follow-address.js";
import { link, Page } from "../page.js";
import { _ } from "../text.js";
import { historyPages } from "./history.js";

const page = new Page("/live", draw, () => false);
followAddress(page);
document.title = `${_("History")} · Tablekeeper`;

function draw() {
  return h(
    "main",
    { class: "column narrow history-page", tabindex: -1 },
    h("header", {}, h("h1", {}, _("History")), link("/seat", "seat", _("Seat"))),
    historyPages(page),
  );
}
