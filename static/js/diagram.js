// Pan, zoom and highlighting for figure.diagram. The drawing stays in a box
// that scrolls by itself, so the wheel, touch and the arrow keys work as they
// do anywhere; zooming only changes the drawing's size.

const MIN_SCALE = 0.15;
const MAX_SCALE = 3;
const STEP = 1.25;
// A wide drawing starts smaller, but not so small that its text is lost.
const READABLE_SCALE = 0.75;
const DRAG_THRESHOLD = 4;

const enhanced = new WeakSet();

/** Enhances every diagram below root. Calling it again is harmless. */
export function enhanceDiagrams(root = document) {
  for (const viewport of root.querySelectorAll("figure.diagram > .diagram-viewport")) {
    if (enhanced.has(viewport)) continue;
    enhanced.add(viewport);
    const svg = viewport.querySelector("svg");
    addZoom(viewport, svg);
    addDrag(viewport);
    addHighlight(svg);
  }
}

function addZoom(viewport, svg) {
  const { width, height } = svg.viewBox.baseVal;
  let scale = 1;
  let chosen = false;

  function resize(to) {
    scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, to));
    svg.setAttribute("width", Math.floor(width * scale));
    svg.setAttribute("height", Math.floor(height * scale));
    percent.textContent = `${Math.round(scale * 100)}%`;
    percent.ariaLabel = `${percent.textContent}, reset the zoom`;
    const overflows = viewport.scrollWidth > viewport.clientWidth || viewport.scrollHeight > viewport.clientHeight;
    viewport.classList.toggle("diagram-pannable", overflows);
  }

  // Zooms around the pointer, or around the middle of the visible area if there is no pointer.
  function zoom(to, pointer) {
    const box = viewport.getBoundingClientRect();
    if (!chosen) viewport.style.maxHeight = `${Math.max(box.height, innerHeight * 0.7)}px`;
    chosen = true;
    const x = pointer?.clientX ?? box.left + box.width / 2;
    const y = pointer?.clientY ?? (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    const before = svg.getBoundingClientRect();
    resize(to);
    const after = svg.getBoundingClientRect();
    viewport.scrollLeft += after.left + ((x - before.left) / before.width) * after.width - x;
    viewport.scrollTop += after.top + ((y - before.top) / before.height) * after.height - y;
  }

  const actions = {
    "-": () => zoom(scale / STEP),
    1: () => zoom(1),
    "+": () => zoom(scale * STEP),
    0: () => zoom(Math.min(1, viewport.offsetWidth / width, (innerHeight * 0.7) / height)),
  };
  actions["="] = actions["+"];

  const tools = document.createElement("div");
  tools.className = "diagram-tools";
  const [, percent] = [
    ["−", "Zoom out", "-"],
    ["", "Reset the zoom", "1"],
    ["+", "Zoom in", "+"],
    ["Fit", "Fit the whole diagram", "0"],
  ].map(([textContent, ariaLabel, key]) => {
    const button = document.createElement("button");
    Object.assign(button, { type: "button", textContent, ariaLabel, title: `${ariaLabel} (${key})` });
    button.addEventListener("click", actions[key]);
    return tools.appendChild(button);
  });
  // A figure that was restored from saved HTML already has buttons, but they have no listeners, so they are replaced.
  viewport.parentElement.querySelector(".diagram-tools")?.remove();
  viewport.before(tools);

  viewport.parentElement.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
  // A pinch on a touchpad arrives as the wheel with Ctrl held.
  viewport.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(scale * Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event);
  }, { passive: false });

  // Also runs when a closed <details> first shows the figure.
  const fitWidth = () => {
    if (!chosen && viewport.offsetWidth > 0) resize(Math.min(1, Math.max(READABLE_SCALE, viewport.offsetWidth / width)));
  };
  new ResizeObserver(() => requestAnimationFrame(fitWidth)).observe(viewport);
  resize(1);
  fitWidth();
}

function addDrag(viewport) {
  let start = null;
  viewport.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse" || event.button !== 0 || !viewport.matches(".diagram-pannable")) return;
    // A press on a scrollbar has the viewport as its target, and must not start a drag.
    if (event.target === viewport) return;
    start = { x: event.clientX, y: event.clientY, left: viewport.scrollLeft, top: viewport.scrollTop };
  });
  viewport.addEventListener("pointermove", (event) => {
    if (!start || event.buttons !== 1) return;
    const dx = event.clientX - start.x;
    const dy = event.clientY - start.y;
    if (!viewport.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
    // With the pointer captured, letting go does not click the link below it.
    viewport.setPointerCapture(event.pointerId);
    viewport.classList.add("diagram-panning");
    viewport.scrollTo(start.left - dx, start.top - dy);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    viewport.addEventListener(type, () => {
      start = null;
      viewport.classList.remove("diagram-panning");
    });
  }
  viewport.addEventListener("dragstart", (event) => event.preventDefault());
}

// Highlights the arrows of the node under the pointer or with the focus, and every other copy of that node.
function addHighlight(svg) {
  const shapes = svg.querySelectorAll("[data-node], [data-from]");
  const light = (id) => {
    for (const shape of shapes) {
      const { node, from, to } = shape.dataset;
      shape.classList.toggle("dg-lit", Boolean(id) && [node, from, to].includes(id));
    }
  };
  for (const type of ["pointerover", "focusin"]) {
    svg.parentElement.addEventListener(type, (event) => light(event.target.closest("[data-node]")?.dataset.node));
  }
  for (const type of ["pointerleave", "focusout"]) svg.parentElement.addEventListener(type, () => light());
}
