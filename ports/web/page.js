// The sandbox's front end for a browser: examples/sandbox/canvas.h on a 2D canvas, and input.
const TICK_MS = 1000 / 60, MOST_TICKS_A_FRAME = 4, BACKGROUND = 0x171b24;
const ARROWS = {ArrowLeft: "a", ArrowRight: "d", ArrowUp: "w", ArrowDown: "s"};
const canvas = document.querySelector("canvas"), pen = canvas.getContext("2d");
const formats = {}, held = new Set();
let sandbox; // the exports of the module in use

function stringAt(address) {
  if (!address) return "";
  const bytes = new Uint8Array(sandbox.memory.buffer, address);
  return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
}

const css = color => "#" + color.toString(16).padStart(6, "0");

function stroke(color, width) {
  pen.strokeStyle = css(color);
  pen.lineWidth = width;
  pen.stroke();
}

const env = {
  canvas_polygon(address, count, color) {
    const points = new Float32Array(sandbox.memory.buffer, address, 2 * count);
    pen.beginPath();
    for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
    pen.closePath();
    pen.fillStyle = css(color);
    pen.fill();
    stroke(BACKGROUND, 0.75);
  },
  canvas_line(fromX, fromY, toX, toY, color) {
    pen.beginPath();
    pen.moveTo(fromX, fromY);
    pen.lineTo(toX, toY);
    stroke(color, 2);
  },
  canvas_text(x, y, address, centered, color) {
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "top";
    pen.textAlign = centered ? "center" : "left";
    pen.fillStyle = css(color);
    pen.fillText(stringAt(address), x, y + 2);
  },
};

const isOn = key => key === "f" ? sandbox === formats.fixed : !!sandbox.sandbox_is_on(key.charCodeAt(0));

function tap(key) {
  sendKey(key, true);
  sendKey(key, false);
}

const nameOf = key => stringAt(sandbox.sandbox_button_name(key.charCodeAt(0)));

function releaseAll() {
  for (const key of held) sendKey(key, false);
  sandbox.sandbox_release();
}

// The other module is brought to the same scene, toggles and shape to drop.
function switchFormat() {
  const wanted = [..."0123456789pcbiz"].map(key => [key, isOn(key)]), shape = nameOf("n");
  releaseAll();
  sandbox = isOn("f") ? formats.float : formats.fixed;
  for (const [key, on] of wanted) if (on !== isOn(key) && (on || key > "9")) tap(key);
  while (nameOf("n") !== shape) tap("n");
  tap("r");
}

function sendKey(key, down) {
  if (down) held.add(key);
  else held.delete(key);
  if (key !== "f") sandbox.sandbox_key(key.charCodeAt(0), down);
  else if (down) switchFormat();
}

function listenToKeys() {
  for (const type of ["keydown", "keyup"]) {
    addEventListener(type, event => {
      const key = ARROWS[event.key] ?? event.key.toLowerCase();
      if (key.length > 1 || (type === "keydown" && (event.ctrlKey || event.metaKey || event.altKey))) return;
      if (key === " " && event.target.matches("button") && !held.has(key)) return; // the browser clicks it
      event.preventDefault();
      if (!event.repeat) sendKey(key, type === "keydown");
    });
  }
  addEventListener("blur", releaseAll);
}

function listenToButtons() {
  for (const button of document.querySelectorAll("button")) {
    const key = button.dataset.key;
    button.title = "Key: " + (key === " " ? "space" : key);
    // Only some act while they are held. The rest wait for the release, since the press may start a scroll.
    const isHeld = "wasd .,".includes(key);
    button.onpointerdown = event => {
      document.activeElement.blur();
      button.setPointerCapture(event.pointerId);
      if (isHeld) sendKey(key, true);
    };
    button.onpointerup = () => isHeld ? sendKey(key, false) : tap(key);
    button.onpointercancel = () => sendKey(key, false);
    button.oncontextmenu = () => false;
    button.onmousedown = () => false; // with the focus, it would take the space bar from the scene
    button.onclick = event => { if (event.detail === 0) tap(key); }; // by a key or a script
  }
}

function listenToCanvas() {
  let pointer = null; // the one that pressed last
  canvas.onpointerdown = event => {
    canvas.setPointerCapture(pointer = event.pointerId);
    sandbox.sandbox_press(event.offsetX, event.offsetY);
  };
  canvas.onpointermove = event => {
    if (event.pointerId === pointer) sandbox.sandbox_drag(event.offsetX, event.offsetY);
  };
  canvas.onpointerup = canvas.onpointercancel = event => {
    if (event.pointerId === pointer) sandbox.sandbox_release();
  };
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showControls() {
  for (const id of ["title", "notice", "status"]) setText(document.getElementById(id), stringAt(sandbox["sandbox_" + id]()));
  for (const button of document.querySelectorAll("button")) {
    const {key, named} = button.dataset;
    if (named === undefined) {
      button.setAttribute("aria-pressed", isOn(key));
    } else {
      const name = nameOf(key);
      button.hidden = !name;
      setText(button, named + name);
    }
  }
}

function draw() {
  const {clientWidth: width, clientHeight: height} = canvas;
  canvas.width = width * devicePixelRatio; // which also clears it
  canvas.height = height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  sandbox.sandbox_draw(width, height);
}

let tickedUntil = 0;
function frame(now) {
  tickedUntil = Math.max(tickedUntil, now - MOST_TICKS_A_FRAME * TICK_MS);
  for (; tickedUntil + TICK_MS / 2 < now; tickedUntil += TICK_MS) sandbox.sandbox_tick();
  showControls();
  draw();
  requestAnimationFrame(frame);
}

async function start() {
  for (const [format, base64] of Object.entries(MODULES)) {
    const bytes = Uint8Array.from(atob(base64), character => character.charCodeAt(0));
    formats[format] = (await WebAssembly.instantiate(bytes, {env})).instance.exports;
    formats[format].sandbox_start(0);
  }
  sandbox = formats.float;
  for (let i = 0; sandbox.sandbox_scene_name(i); i++) {
    const button = document.querySelector("#scenes").appendChild(document.createElement("button"));
    button.dataset.key = String.fromCharCode(sandbox.sandbox_scene_key(i));
    button.textContent = stringAt(sandbox.sandbox_scene_name(i));
  }
  listenToKeys();
  listenToButtons();
  listenToCanvas();
  requestAnimationFrame(frame);
}

start();
