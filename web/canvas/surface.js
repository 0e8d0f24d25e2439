import { Pen } from "./pen.js";

/** @import { Palette } from "./palette.js" */

/** A canvas on the page that is as wide as its container, and sharp at any pixel density. */
export class Surface {
  canvas = document.createElement("canvas");
  width = 0;
  #observer;

  /** @param {() => void} onResize */
  constructor(onResize) {
    this.#observer = new ResizeObserver(([{ contentRect }]) => {
      this.width = Math.floor(contentRect.width);
      onResize();
    });
    this.#observer.observe(this.canvas);
  }

  /**
   * Clears the canvas for a picture of this height, in CSS pixels.
   * @param {number} height
   * @param {Palette} palette
   */
  begin(height, palette) {
    const { canvas, width } = this;
    const [w, h] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== w || canvas.height !== h) Object.assign(canvas, { width: w, height: h });
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    ctx.setTransform(w / width, 0, 0, h / height, 0, 0);
    ctx.clearRect(0, 0, width, height);
    return new Pen(ctx, palette);
  }

  dispose() {
    this.#observer.disconnect();
  }
}
