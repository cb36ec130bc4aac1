// A parcel is a game for its players: the rules, the map, the characters and the view. It travels in a
// copy of the page or in a link's fragment, as JSON packed by bytes.js.

import { checks, Refusal } from "./api.js";
import { deflate, fromBase64, inflate, toBase64 } from "./bytes.js";
import { byId, download, shortName } from "./dom.js";
import { fileBytes } from "./engine.js";
import { renamed } from "./exports.js";
import { edited, report } from "./files.js";
import { notice } from "./notices.js";
import { currentSetup, freshSetup, painting, setupKeys, state } from "./state.js";

/** @import { Setup } from "./state.js" */
/** @import { Stroke } from "./types.js" */

const version = 1, largest = 64 * 2 ** 20, longestLink = 60_000, mostFiles = 200, fragment = "#play=";

/** The page as it came. */
const pristine = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/** @param {ParentNode} page */
const pocket = (page) => /** @type {HTMLMetaElement} */ (page.querySelector("meta[name=rulec-parcel]"));

export const packedParcel = () => (location.hash.startsWith(fragment) ? location.hash.slice(fragment.length) : pocket(document).content);

/** @param {string} reason */
const refusal = (reason) => new Refusal(reason, 422);

async function pack() {
  await checks.idle();
  const { game, verdict, errors, docs, map, session } = state;
  if (!verdict || errors.length) throw refusal("Mend the mistakes in the rules first");
  const rules = edited(game) ? shortName(game) : game, [mapFile, roster] = [map === "file" ? session.map_file : "", session.roster];
  const files = [...verdict.needs, mapFile, roster].flatMap((file) => {
    const name = file === game ? rules : file, bytes = docs[file] ? new TextEncoder().encode(docs[file].text) : fileBytes(file);
    return bytes && !name.startsWith("bundled:") ? [[name, toBase64(bytes)]] : [];
  });
  const json = JSON.stringify({ version, rules, map: mapFile, roster, files, strokes: painting(), setup: { ...currentSetup(), compare: "", pinned: null } });
  if (json.length > largest) throw refusal(`The game and its map are larger than the ${largest / 2 ** 20} MiB that a copy holds`);
  return deflate(json);
}

/** @param {string} packed */
async function readWithinLimit(packed) {
  let size = 0;
  const counter = new TransformStream({
    transform(chunk, out) {
      if ((size += chunk.length) > largest) out.terminate();
      else out.enqueue(chunk);
    },
  });
  return new Response(inflate(new Blob([fromBase64(packed)]).stream()).pipeThrough(counter)).json();
}

/** @param {any} cell */
const isCell = (cell) => Number.isInteger(cell?.x) && Number.isInteger(cell?.y);

/** Takes only the settings that this page has, and those only if they have the right shape. @param {any} given @returns {Setup} */
function soundSetup(given) {
  const fresh = freshSetup(), texts = (/** @type {any} */ all) => Object.values(all).every((text) => typeof text === "string");
  const fits = (/** @type {keyof Setup} */ key) => {
    const [value, usual] = [given?.[key], fresh[key]];
    if (usual === null) return isCell(value);
    return key !== "compare" && value !== null && typeof value === typeof usual && Array.isArray(value) === Array.isArray(usual) && (typeof usual !== "object" || texts(value));
  };
  return { ...fresh, ...Object.fromEntries(setupKeys.filter(fits).map((key) => [key, given[key]])) };
}

/** A parcel is a stranger's input. The engine checks what is in its files and its strokes. @param {string} packed */
export async function unpack(packed) {
  let parcel;
  try {
    parcel = await readWithinLimit(packed);
    const { rules, map, roster, files, strokes, setup } = parcel;
    if (parcel.version === version && files.length <= mostFiles && strokes.every((/** @type {any} */ stroke) => stroke.cells.every(isCell))) {
      return {
        opening: { rules: String(rules), map: String(map), roster: String(roster) }, setup: soundSetup(setup), strokes: /** @type {Stroke[]} */ (strokes),
        files: /** @type {[string, string][]} */ (files).map(([name, text]) => ({ name: String(name), data: fromBase64(text) })),
      };
    }
  } catch {
    // It is refused below.
  }
  throw refusal(parcel?.version > version ? "This game was shared from a newer rulec" : "This link or copy is cut short, damaged or too large. Ask for it again");
}

async function giveCopy() {
  const page = /** @type {HTMLElement} */ (pristine.cloneNode(true)), name = renamed(state.game, "-players.html");
  pocket(page).content = await pack();
  download(name, new Blob(['<!doctype html>\n<html lang="en">', page.getHTML(), "</html>\n"], { type: "text/html" }));
  notice("share", `Saved ${name} to your downloads. Send it to your players, or put it on any web host: it needs no other file.`, [], "passed");
}

async function giveLink() {
  const link = location.href.split("#")[0] + fragment + (await pack());
  if (link.length > longestLink) throw refusal("This game is too large for a link. Give the players a copy instead");
  const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  notice("share", copied ? "Copied a link that holds this game." : `\`${link}\``, [], "passed");
}

export function startSharing() {
  byId("give-copy").onclick = () => giveCopy().catch(report);
  byId("give-link").hidden = !location.protocol.startsWith("http");
  byId("give-link").onclick = () => {
    byId("exports").hidePopover();
    giveLink().catch(report);
  };
}
