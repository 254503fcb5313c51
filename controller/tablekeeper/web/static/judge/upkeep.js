// What would otherwise need a terminal. Each part is a page within the Table tab.

/** @import { JudgePage } from "./parts.js" */

import { h, stylesheet } from "../dom.js";
import { link } from "../page.js";
import { _ } from "../text.js";
import { backupPart } from "./backup.js";
import { doctorPart } from "./doctor.js";
import { wifiPart } from "./wifi.js";

const PARTS = {
  wifi: { label: _("Wi-Fi"), picture: "wifi", draw: wifiPart },
  backup: { label: _("Backup"), picture: "download", draw: backupPart },
  doctor: { label: _("Check the table"), picture: "set-up", draw: doctorPart },
};

stylesheet("/static/judge/upkeep.css");

export const upkeepLinks = () =>
  h(
    "nav",
    { class: "row", key: "upkeep", "aria-label": _("Upkeep") },
    Object.entries(PARTS).map(([key, { label, picture }]) => link(`#table/${key}`, picture, label)),
  );

/**
 * Null if there is no such part.
 * @param {JudgePage} page
 * @param {string} [name]
 */
export const upkeepPart = (page, name = "") =>
  Object.hasOwn(PARTS, name)
    ? h(
        "div",
        { class: "column upkeep", key: name },
        PARTS[name].draw(page),
        link("#table", "back", _("Back")),
      )
    : null;
