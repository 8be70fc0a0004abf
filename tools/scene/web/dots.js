// Agents as dots, which glide from one frame to the next.

const DOT_BYTES = 9;

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * @param {PackedDots} packedDots
 * @param {(number: number) => Point | undefined} origin Where each agent glides from.
 * @returns {Map<number, Dot>} By the agent's number.
 */
export function unpackDots({ window, packed }, origin) {
  const view = new DataView(bytesOf(packed).buffer);
  const dots = new Map();
  for (let at = 0; at < view.byteLength; at += DOT_BYTES) {
    const number = view.getUint32(at, true);
    const [across, up] = [view.getUint16(at + 4, true), view.getUint16(at + 6, true)];
    dots.set(number, {
      number,
      x: window.west + ((across + 0.5) / 0x10000) * (window.east - window.west),
      y: window.south + ((up + 0.5) / 0x10000) * (window.north - window.south),
      family: view.getUint8(at + 8),
      from: origin(number),
    });
  }
  return dots;
}

/**
 * @param {Point & {from: Point | undefined}} dot
 * @param {number} progress From 0 to 1.
 * @returns {Point}
 */
export function placeOf({ x, y, from }, progress) {
  if (!from) return { x, y };
  return { x: from.x + (x - from.x) * progress, y: from.y + (y - from.y) * progress };
}

/**
 * A small square looks the same as a small circle, and is several times as quick.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function drawDot(pen, x, y, radius) {
  if (radius < 2.5) {
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  } else {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }
}
