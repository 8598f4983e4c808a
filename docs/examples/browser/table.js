// Shows the engine's picture, and turns taps and keys on its cards into their `data-move`.
const table = document.querySelector("#table");
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const cards = () => [...table.querySelectorAll("[data-move]")];
const cardFor = (move) => cards().find((card) => card.dataset.move === move);

export function onMove(callback) {
  const choose = ({ target }) => {
    const card = target.closest("[data-move]");
    if (card) callback(card.dataset.move);
  };
  table.addEventListener("click", choose);
  table.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose(event);
  });
}

/** Shows `picture`. The card of the move `moved`, if any, flies to the waste. */
export function draw(picture, moved) {
  const from = cardFor(moved) && cornerOf(cardFor(moved));
  const focused = cards().find((card) => card.matches(":focus-visible"));
  const [focusedMove, focusedCorner] = focused ? [focused.dataset.move, cornerOf(focused)] : [];

  table.innerHTML = picture; // safe: to_svg escapes the one name in it
  for (const card of cards()) {
    card.setAttribute("role", "button");
    card.setAttribute("tabindex", "0");
  }

  const nearest = focused && least(cards(), (card) => Math.hypot(...gap(focusedCorner, card)));
  (table.querySelector("[data-marked]") ?? cardFor(focusedMove) ?? nearest)?.focus();
  if (from) {
    const top = table.querySelector("[data-top]");
    const [x, y] = gap(from, top);
    animate(top, [`${-x}px ${-y}px`, "0 0"]);
  }
}

export function shake(move) {
  animate(cardFor(move), ["0", "-5px", "5px", "-3px", "3px", "0"]);
}

/** Moves the focus to the nearest card in an arrow key's direction. False for other keys. */
export function steer(key) {
  if (!(key in ARROWS)) return false;
  const focused = cards().find((card) => card === document.activeElement);
  const distance = (card) => {
    const [[x, y], [right, down]] = [gap(cornerOf(focused), card), ARROWS[key]];
    const ahead = x * right + y * down;
    return ahead > 0 ? ahead + 2 * Math.abs(x * down + y * right) : Infinity;
  };
  (focused ? least(cards(), distance) : cards()[0])?.focus();
  return true;
}

function cornerOf(card) {
  const { e: x, f: y } = card.transform.baseVal.getItem(0).matrix;
  return [x, y];
}

function gap([fromX, fromY], card) {
  const [x, y] = cornerOf(card);
  return [x - fromX, y - fromY];
}

function least(items, cost) {
  return items.filter((item) => cost(item) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

function animate(card, translate) {
  if (!stillness.matches) card?.animate({ translate }, { duration: 220, easing: "ease-out" });
}
