// Which part of a board is on the screen: its zoom and its pan. Lengths are in cells.

/** The space around the board. */
const BOARD_MARGIN = 0.3;
const MAX_SQUARE_PIXELS = 72;
/** How much of the view is kept ahead of a piece that is followed. */
const LOOK_AHEAD = 0.3;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(of: (axis: 0 | 1) => number) => Cell} */
const perAxis = (of) => [of(0), of(1)];

export class Camera {
  /** 1 shows the whole board. */
  zoom = 1;
  onZoom = () => {};
  #element;
  /** @type {Cell} With the margins. */
  #size = [1, 1];
  /** @type {Cell} */
  #centre = [0, 0];

  /** @param {SVGSVGElement} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * Takes a board's columns and rows. A board of the same size as the last keeps its view.
   * @param {Cell} size
   */
  frame(size) {
    const padded = perAxis((axis) => size[axis] + 2 * BOARD_MARGIN);
    if (`${padded}` === `${this.#size}`) return;
    this.#size = padded;
    this.moveTo(this.#centre);
  }

  /** The side of a square on the screen. */
  squarePixels(zoom = this.zoom) {
    const { width, height } = this.#element.getBoundingClientRect();
    return zoom * Math.min(width / this.#size[0], height / this.#size[1]);
  }

  /**
   * The place on the board that is at a point of the window.
   * @param {Cell} point
   */
  placeAt(point) {
    const offset = this.#fromCentre(point);
    return perAxis((axis) => this.#centre[axis] + offset[axis]);
  }

  /**
   * Zooms by `factor`, and brings what was at one point of the window to another.
   * @param {Cell} from
   * @param {Cell} to
   */
  pinch(from, to, factor = 1) {
    const place = this.placeAt(from);
    this.#setZoom(this.zoom * factor);
    const offset = this.#fromCentre(to);
    this.moveTo(perAxis((axis) => place[axis] - offset[axis]));
  }

  /**
   * Centres the view on a place, as far as the board's edges allow.
   * @param {Cell} [place]
   */
  moveTo(place = this.#centre, zoom = this.zoom) {
    this.#setZoom(zoom);
    const extent = this.zoom > 1 ? this.#extent() : this.#size;
    this.#centre = perAxis((axis) => {
      const half = Math.min(extent[axis], this.#size[axis]) / 2;
      return clamp(place[axis] + BOARD_MARGIN, half, this.#size[axis] - half) - BOARD_MARGIN;
    });
    const size = perAxis((axis) => this.#size[axis] / this.zoom);
    const corner = perAxis((axis) => this.#centre[axis] - size[axis] / 2);
    this.#element.setAttribute("viewBox", [...corner, ...size].join(" "));
  }

  /**
   * Pans by as little as keeps a cell well inside the view.
   * @param {Cell} cell
   */
  follow(cell) {
    if (this.zoom === 1) return;
    const extent = this.#extent();
    this.moveTo(
      perAxis((axis) => {
        const [middle, slack] = [cell[axis] + 0.5, extent[axis] * (0.5 - LOOK_AHEAD)];
        return clamp(this.#centre[axis], middle - slack, middle + slack);
      }),
    );
  }

  /** @param {number} zoom */
  #setZoom(zoom) {
    if (zoom === this.zoom) return;
    this.zoom = clamp(zoom, 1, MAX_SQUARE_PIXELS / this.squarePixels(1));
    this.#element.classList.toggle("zoomed", this.zoom > 1);
    this.onZoom();
  }

  /** The columns and rows that are in view. */
  #extent() {
    const { width, height } = this.#element.getBoundingClientRect();
    const side = this.squarePixels() || 1;
    return perAxis((axis) => [width, height][axis] / side);
  }

  /** @param {Cell} point in the window */
  #fromCentre(point) {
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    const [middle, side] = [[left + width / 2, top + height / 2], this.squarePixels()];
    return perAxis((axis) => (point[axis] - middle[axis]) / side);
  }
}
