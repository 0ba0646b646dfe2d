// Shapes and paints text with the browser's own fonts behind the game's, for src/ui/shaper_web.cpp.

const family = "Unmoor, sans-serif";
/** Letters of these scripts stand alone and run from the left, so each can be measured and painted by itself. */
const simple =
  /^[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Common}\p{Script=Inherited}]*$/u;
const fromTheRight = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;
/** Pixels. A longer word is painted in several pieces, so that each fits the game's atlas. */
const maxPieceWidth = 480;

const segmenter = new Intl.Segmenter();
const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1024, 256).getContext("2d", { willReadFrequently: true })
);
const ruler = document.body.appendChild(
  Object.assign(document.createElement("div"), { className: "ruler", dir: "auto" }),
);

/** @type {{text: string, isRightToLeft: boolean}[]} The pieces that have been given a number. */
const pieces = [];
/** @type {Map<string, number>} */
const pieceNumbers = new Map();

/** @typedef {{text: string, left: number, right: number, isRightToLeft: boolean}} Grapheme */

/** @param {Uint8Array<ArrayBuffer>} file */
export async function loadFont(file) {
  document.fonts.add(await new FontFace("Unmoor", file).load());
}

/**
 * @param {string} text
 * @param {boolean} isRightToLeft
 */
function numberOf(text, isRightToLeft) {
  const key = `${Number(isRightToLeft)}${text}`;
  if (!pieceNumbers.has(key)) pieceNumbers.set(key, pieces.push({ text, isRightToLeft }) - 1);
  return pieceNumbers.get(key) ?? 0;
}

/**
 * Each letter begins on a whole pixel, as in the game's own shaper.
 * @param {string[]} parts
 * @returns {Grapheme[]}
 */
function measureSimple(parts) {
  let right = 0;
  return parts.map((text, index) => {
    const next = parts[index + 1] ?? "";
    const left = right;
    context.direction = "ltr";
    right += Math.max(0, Math.round(context.measureText(text + next).width - context.measureText(next).width));
    return { text, left, right, isRightToLeft: false };
  });
}

/**
 * Has the browser lay a line out, with its joining and its directions, and reads where each grapheme has gone.
 * @param {string[]} parts
 * @returns {Grapheme[]}
 */
function measureLaidOut(parts) {
  ruler.style.font = context.font;
  ruler.textContent = parts.join("");
  const node = /** @type {Text} */ (ruler.firstChild);
  const range = document.createRange();
  let offset = 0;
  const boxes = parts.map((text) => {
    range.setStart(node, offset);
    offset += text.length;
    range.setEnd(node, offset);
    const box = range.getBoundingClientRect();
    return { left: Math.round(box.left), right: Math.round(box.right) };
  });
  return parts.map((text, index) => {
    const { left, right } = boxes[index];
    // A sign has no direction of its own, and has that of the run which the browser has put it in.
    const runsBack = boxes[index + 1]?.right === left || boxes[index - 1]?.left === right;
    return { text, left, right, isRightToLeft: /\p{L}/u.test(text) ? fromTheRight.test(text) : runsBack };
  });
}

/**
 * Joins the graphemes of each word whose letters change with their neighbours.
 * @param {Grapheme[]} graphemes
 */
function joinWords(graphemes) {
  /** @type {Grapheme[]} */
  const words = [];
  for (const each of graphemes) {
    const last = words.at(-1);
    const joins =
      last && !simple.test(last.text) && !simple.test(each.text) && last.isRightToLeft === each.isRightToLeft;
    if (joins && last.right - last.left < maxPieceWidth) {
      Object.assign(last, {
        text: last.text + each.text,
        left: Math.min(last.left, each.left),
        right: Math.max(last.right, each.right),
      });
    } else {
      words.push({ ...each });
    }
  }
  return words;
}

/**
 * `pieces` has a number and an x for each. `graphemes` has for each its count of code points, its left and right, and
 * its direction.
 * @param {string} text
 * @param {number} pixels
 */
export function shape(text, pixels) {
  context.font = `${pixels}px ${family}`;
  const parts = Array.from(segmenter.segment(text), (each) => each.segment);
  const graphemes = simple.test(text) ? measureSimple(parts) : measureLaidOut(parts);
  const drawn = joinWords(graphemes).filter((word) => word.text.trim() !== "");
  return {
    width: Math.max(0, ...graphemes.map((each) => each.right)),
    isRightToLeft: fromTheRight.test(/\p{L}/u.exec(text)?.[0] ?? ""),
    pieces: drawn.flatMap((word) => [numberOf(word.text, word.isRightToLeft), word.left]),
    graphemes: graphemes.flatMap((each) => [[...each.text].length, each.left, each.right, Number(each.isRightToLeft)]),
  };
}

/**
 * @param {number} number
 * @param {number} pixels
 */
export function paint(number, pixels) {
  const { text, isRightToLeft } = pieces[number];
  Object.assign(context, {
    font: `${pixels}px ${family}`,
    direction: isRightToLeft ? "rtl" : "ltr",
    textAlign: "left",
    fillStyle: "white",
  });
  const ink = context.measureText(text);
  const left = -Math.ceil(ink.actualBoundingBoxLeft) - 1;
  const top = -Math.ceil(ink.actualBoundingBoxAscent) - 1;
  const width = Math.max(1, Math.min(context.canvas.width, Math.ceil(ink.actualBoundingBoxRight) + 1 - left));
  const height = Math.max(1, Math.min(context.canvas.height, Math.ceil(ink.actualBoundingBoxDescent) + 1 - top));
  context.clearRect(0, 0, width, height);
  context.fillText(text, -left, -top);
  const { data } = context.getImageData(0, 0, width, height);
  // An emoji has colours of its own, which become shades.
  const coverage = Uint8Array.from({ length: width * height }, (_, at) => {
    return ((data[4 * at] + data[4 * at + 1] + data[4 * at + 2]) * data[4 * at + 3]) / (3 * 255);
  });
  return { left, top, width, height, coverage };
}
