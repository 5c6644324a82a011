// Plays the figures of lecturelib.explore with no kernel. Every frame was drawn at build time, so
// moving a control only swaps the image. The settings are kept in the page's address, as
// ?figure.control=value, and can be shared as a link.
window.bookFigures = (() => {
  "use strict";

  const PLAY_MS = { wholeRun: 7000, shortestStep: 120, longestStep: 800 };
  const ADDRESS_DELAY_MS = 350; // Safari refuses more than a few changes of address a second

  // Until the reader does something, a figure on the first screen fetches only its next frames.
  const readerActs = new Promise((resolve) => {
    for (const type of ["scroll", "pointermove", "pointerdown", "keydown", "input"]) {
      addEventListener(type, resolve, { once: true, passive: true, capture: true });
    }
  });

  /** A slider or a menu. Its position is an index into `values`, the texts that the reader sees. */
  class Control {
    constructor(element) {
      this.input = element.querySelector("input, select");
      this.output = element.querySelector("output");
      this.playButton = element.querySelector(".explore-play");
      this.isPlaced = false; // by the reader, or by playing
      this.input.autocomplete = "off"; // or Back restores the control without its picture
      if (this.input.options) {
        const options = [...this.input.options];
        this.values = options.map((option) => option.text);
        this.initial = Math.max(0, options.findIndex((option) => option.defaultSelected));
      } else {
        this.values = JSON.parse(this.input.dataset.values);
        this.initial = Number(this.input.defaultValue);
        // Room for the longest value, so that the slider keeps its length under the pointer.
        this.output.style.width = `${Math.max(...this.values.map((text) => text.length))}ch`;
        this.output.setAttribute("aria-hidden", "true"); // the slider announces its own value
      }
    }

    get position() {
      return Number(this.input.value);
    }

    set position(index) {
      this.input.value = index;
    }

    get value() {
      return this.values[this.position];
    }

    /** Go to a value, or to a position written "@2". Anything else stands for the default. */
    choose(text) {
      const position = this.values.findIndex((value, i) => text === value || text === `@${i}`);
      this.position = position < 0 ? this.initial : position;
    }

    showValue() {
      if (!this.output) return;
      this.output.textContent = this.value;
      this.input.setAttribute("aria-valuetext", this.value);
    }
  }

  class Figure {
    constructor(element) {
      this.element = element;
      this.image = element.querySelector("img");
      this.frames = JSON.parse(element.querySelector(".explore-frames").textContent);
      this.controls = [...element.querySelectorAll(".explore-control")].map((c) => new Control(c));
      this.fetched = new Map(); // holding the images keeps them in the browser's memory
      this.playing = null;

      for (const control of this.controls) {
        control.input.addEventListener("input", () => {
          control.isPlaced = true;
          this.moved();
        });
        control.playButton?.addEventListener("click", () => this.togglePlay(control));
      }
      const margin = { rootMargin: "400px 0px" };
      new IntersectionObserver((seen) => this.setNear(seen.at(-1).isIntersecting), margin)
        .observe(element);
    }

    /** The frame for the present settings, or for those with one control somewhere else. */
    frame(moved, position) {
      const index = this.controls.reduce(
        (row, control) =>
          row * control.values.length + (control === moved ? position : control.position),
        0,
      );
      return this.frames[index];
    }

    /** A browser keeps the old picture until the new one has arrived, so nothing flickers. */
    show() {
      const frame = this.frame();
      if (this.image.getAttribute("src") !== frame) this.image.src = frame;
      this.controls.forEach((control) => control.showValue());
    }

    moved() {
      this.pause();
      this.show();
      this.recordSoon();
    }

    // Fetching

    fetch(frame) {
      if (!this.fetched.has(frame)) {
        this.fetched.set(frame, Object.assign(new Image(), { fetchPriority: "low", src: frame }));
      }
      return this.fetched.get(frame);
    }

    async setNear(near) {
      this.near = near;
      if (!near) return this.pause();
      for (const control of this.controls) {
        for (const position of [control.position + 1, control.position - 1]) {
          if (position in control.values) this.fetch(this.frame(control, position));
        }
      }
      await readerActs;
      if (this.near) this.frames.forEach((frame) => this.fetch(frame));
    }

    // Playing

    togglePlay(control) {
      const wasPlaying = this.playing?.control === control;
      this.moved();
      if (!wasPlaying) this.play(control);
    }

    /** Run to the last frame: from where the reader left the slider, or else from the first. */
    async play(control) {
      const run = (this.playing = { control });
      const count = control.values.length;
      const { wholeRun, shortestStep, longestStep } = PLAY_MS;
      const step = Math.min(longestStep, Math.max(shortestStep, wholeRun / count));
      control.playButton.textContent = control.playButton.dataset.pause;
      const first = control.isPlaced ? (control.position + 1) % count : 0;
      control.isPlaced = true;
      for (let next = first; next < count; next++) {
        // On a slow connection, wait for the frame rather than let the slider run ahead of it.
        await Promise.allSettled([this.fetch(this.frame(control, next)).decode()]);
        if (this.playing !== run) return;
        control.position = next;
        this.show();
        this.recordSoon();
        if (next < count - 1) await new Promise((resolve) => setTimeout(resolve, step));
      }
      if (this.playing === run) this.pause();
    }

    pause() {
      const button = this.playing?.control.playButton;
      if (button) button.textContent = button.dataset.play;
      this.playing = null;
    }

    // The address

    parameter(control) {
      return `${this.element.id.replace(/^figure-/, "")}.${control.input.name}`;
    }

    /** Anyone can write a link: its text is only compared with the values, and never shown. */
    readAddress() {
      this.pause();
      clearTimeout(this.addressTimer);
      this.addressTimer = null;
      const query = new URLSearchParams(location.search);
      for (const control of this.controls) control.choose(query.get(this.parameter(control)));
      this.show();
    }

    /** The other edition has other words for the values, and is given their positions. */
    writeSettings(query, { asPositions = false } = {}) {
      for (const control of this.controls) {
        const name = this.parameter(control);
        if (control.position === control.initial) query.delete(name);
        else query.set(name, asPositions ? `@${control.position}` : control.value);
      }
    }

    /** An address with this figure's settings: by default, with nothing else. */
    link(query = "") {
      const address = Object.assign(new URL(location.href), { search: query, hash: this.element.id });
      this.writeSettings(address.searchParams);
      return address.href;
    }

    recordSoon() {
      this.addressTimer ??= setTimeout(() => this.record(), ADDRESS_DELAY_MS);
    }

    /** Write into the address what is waiting to be written. */
    record() {
      if (!this.addressTimer) return;
      clearTimeout(this.addressTimer);
      this.addressTimer = null;
      history.replaceState(history.state, "", this.link(location.search));
    }
  }

  const figures = [...document.querySelectorAll("figure.explore")].map((e) => new Figure(e));

  /** The address is the one record of the settings: make the figures and its own text agree. */
  function followAddress() {
    const address = new URL(location.href);
    for (const figure of figures) {
      figure.readAddress();
      figure.writeSettings(address.searchParams);
    }
    const isSame = String(address.searchParams) === String(new URLSearchParams(location.search));
    if (!isSame) history.replaceState(history.state, "", address);
  }

  followAddress();
  addEventListener("popstate", followAddress);
  addEventListener("pageshow", ({ persisted }) => persisted && followAddress());
  // A reader who lets go of a control may leave or reload before the delay is over.
  for (const type of ["keyup", "pointerup", "click"]) {
    addEventListener(type, () => figures.forEach((figure) => figure.record()), { capture: true });
  }
  return figures;
})();
