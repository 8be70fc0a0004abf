// Which part of the ground a canvas shows. Dragging, the wheel and the keyboard move it.

const MOST_PIXELS_A_METRE = 200;
const DRAG_PIXELS = 4;
/** Room for the buttons above the scene, and the scale below it. */
const MARGIN_PIXELS = 44;

/** @type {Record<string, (camera: Camera) => void>} */
const cameraKeys = {
  ArrowLeft: (camera) => camera.pan(60, 0),
  ArrowRight: (camera) => camera.pan(-60, 0),
  ArrowUp: (camera) => camera.pan(0, 60),
  ArrowDown: (camera) => camera.pan(0, -60),
  "+": (camera) => camera.zoom(1.5),
  "=": (camera) => camera.zoom(1.5),
  "-": (camera) => camera.zoom(1 / 1.5),
  0: (camera) => camera.fit(),
};

/** Fires "move", and "tap" with the Point on the canvas as its detail. */
export class Camera extends EventTarget {
  /** @type {Box} */
  bounds = { west: 0, south: 0, east: 1, north: 1 };
  centre = { x: 0, y: 0 };
  /** Pixels a metre. */
  scale = 1;
  width = 1;
  height = 1;
  isFitted = true;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} ownsWheel Otherwise the wheel scrolls the page, unless Ctrl is held.
   */
  constructor(canvas, ownsWheel) {
    super();
    new ResizeObserver(() => this.resize(canvas.clientWidth, canvas.clientHeight)).observe(canvas);
    canvas.addEventListener("pointerdown", (event) => this.drag(canvas, event));
    canvas.addEventListener("keydown", (event) => {
      if (!cameraKeys[event.key] || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      cameraKeys[event.key](this);
    });
    canvas.addEventListener("wheel", (event) => {
      if (!ownsWheel && !event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 500), { x: event.offsetX, y: event.offsetY });
    });
  }

  /** @param {Point} ground */
  toCanvas({ x, y }) {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 - (y - this.centre.y) * this.scale,
    };
  }

  /** @param {Point} pixel */
  toGround({ x, y }) {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y - (y - this.height / 2) / this.scale,
    };
  }

  /**
   * @param {Point} pixel
   * @param {number} margin
   */
  shows({ x, y }, margin) {
    return x > -margin && x < this.width + margin && y > -margin && y < this.height + margin;
  }

  /** @returns {Box} */
  window() {
    const first = this.toGround({ x: 0, y: this.height });
    const last = this.toGround({ x: this.width, y: 0 });
    return { west: first.x, south: first.y, east: last.x, north: last.y };
  }

  /** @param {CanvasRenderingContext2D} pen It then works in metres from the scene's corner. */
  lookThrough(pen) {
    const corner = this.toCanvas({ x: this.bounds.west, y: this.bounds.south });
    pen.transform(this.scale, 0, 0, -this.scale, corner.x, corner.y);
  }

  fittingScale() {
    const { west, south, east, north } = this.bounds;
    const height = Math.max(this.height - 2 * MARGIN_PIXELS, this.height / 2);
    return Math.min((0.92 * this.width) / (east - west), height / (north - south));
  }

  fit() {
    const { west, south, east, north } = this.bounds;
    this.centre = { x: (west + east) / 2, y: (south + north) / 2 };
    this.scale = this.fittingScale();
    this.isFitted = true;
    this.dispatchEvent(new Event("move"));
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    if (width === 0 || height === 0) return;
    [this.width, this.height] = [width, height];
    if (this.isFitted) this.fit();
    else this.pan(0, 0);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.centre = { x: this.centre.x - right / this.scale, y: this.centre.y + down / this.scale };
    this.isFitted = false;
    this.dispatchEvent(new Event("move"));
  }

  /**
   * @param {number} factor
   * @param {Point} pixel The ground under it stays there.
   */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const ground = this.toGround(pixel);
    const fitting = this.fittingScale();
    const most = Math.max(fitting, MOST_PIXELS_A_METRE);
    this.scale = Math.min(Math.max(this.scale * factor, fitting / 8), most);
    const drifted = this.toCanvas(ground);
    this.pan(pixel.x - drifted.x, pixel.y - drifted.y);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {PointerEvent} press
   */
  drag(canvas, press) {
    let last = press;
    canvas.setPointerCapture(press.pointerId);
    canvas.onpointermove = (event) => {
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (last === press && Math.hypot(right, down) < DRAG_PIXELS) return;
      last = event;
      this.pan(right, down);
    };
    canvas.onpointerup = canvas.onpointercancel = ({ type, offsetX, offsetY }) => {
      canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
      if (last !== press || type !== "pointerup") return;
      this.dispatchEvent(new CustomEvent("tap", { detail: { x: offsetX, y: offsetY } }));
    };
  }
}
