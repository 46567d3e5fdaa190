// Joins a lab's native controls to the frames that the build drew. See svmbook/labs/baked.py.

(() => {
  const PLAY_INTERVAL_MS = 300;
  const PARALLEL_FETCHES = 4;

  /** One slider, or one row of radio buttons. */
  class Control {
    /** @param {HTMLElement} element */
    constructor(element) {
      this.element = element;
      /** @type {string[]} */
      this.texts = JSON.parse(element.dataset.texts ?? "[]");
      this.inputs = [...element.querySelectorAll("input")];
      this.slider = this.inputs.find((input) => input.type === "range");
      for (const input of this.inputs) input.disabled = false;
    }

    get stop() {
      return Number((this.slider ?? this.inputs.find((input) => input.checked))?.value);
    }

    get hasMoved() {
      const { slider, inputs } = this;
      return slider
        ? slider.value !== slider.defaultValue
        : inputs.some((input) => input.checked !== input.defaultChecked);
    }

    showValue() {
      const text = this.texts[this.stop];
      this.slider?.setAttribute("aria-valuetext", text);
      this.element.querySelector(".svm-value")?.replaceChildren(text);
    }
  }

  class Lab {
    /** @param {HTMLElement} root */
    constructor(root) {
      this.root = root;
      this.urls = (root.dataset.frames ?? "").split(" ");
      /** @type {[string, string][][] | undefined} Parsed at the first move. */
      this.readouts = undefined;
      this.controls = [...root.querySelectorAll(".svm-control")].map(
        (element) => new Control(/** @type {HTMLElement} */ (element)),
      );
      /** @type {Map<number, Promise<HTMLImageElement>>} */
      this.fetched = new Map();
      /** @type {number[]} */
      this.queue = [];
      this.fetching = 0;
      this.moves = 0;
      this.lastShownMove = 0;
      this.isApproached = false;

      root.addEventListener("input", () => this.move());
      for (const approach of ["pointerenter", "focusin"]) {
        root.addEventListener(approach, () => {
          this.isApproached = true;
          this.fetchAhead();
        });
      }
      for (const control of this.controls) this.offerPlay(control);
      this.offerFullScreen();
      // A link, or a return to the page, may have set the controls before this script ran.
      if (this.controls.some((control) => control.hasMoved)) this.move();
    }

    /** @param {number[]} stops */
    frameAt(stops) {
      return this.controls.reduce((frame, one, i) => frame * one.texts.length + stops[i], 0);
    }

    /** @param {number} frame */
    fetch(frame) {
      let loading = this.fetched.get(frame);
      if (!loading) {
        loading = new Promise((resolve, reject) => {
          const image = new Image();
          image.onload = () => resolve(image);
          image.onerror = reject;
          image.src = this.urls[frame];
        });
        loading.catch(() => this.fetched.delete(frame));
        this.fetched.set(frame, loading);
      }
      return loading;
    }

    /** Queue every frame that one control can reach from here, the nearest first. */
    fetchAhead() {
      const here = this.controls.map((control) => control.stop);
      this.queue = this.controls
        .flatMap((control, i) =>
          control.texts.map((_, stop) => ({
            frame: this.frameAt(here.map((own, j) => (i === j ? stop : own))),
            distance: Math.abs(stop - here[i]),
          })),
        )
        .sort((a, b) => a.distance - b.distance)
        .map((near) => near.frame);
      while (this.fetching < PARALLEL_FETCHES && this.queue.length) this.drainQueue();
    }

    async drainQueue() {
      this.fetching += 1;
      for (let frame = this.queue.shift(); frame !== undefined; frame = this.queue.shift()) {
        // A frame that fails here is tried again, and reported, if the reader stops on it.
        await this.fetch(frame).catch(() => {});
      }
      this.fetching -= 1;
    }

    /** Follow the controls. The old picture and its readout stay until the new one can be drawn. */
    async move() {
      const move = ++this.moves;
      const frame = this.frameAt(this.controls.map((control) => control.stop));
      for (const control of this.controls) control.showValue();
      const loading = this.fetch(frame);
      if (this.isApproached) this.fetchAhead();
      const image = await loading.catch(() => null);
      await image?.decode().catch(() => {});
      if (move < this.lastShownMove) return;
      this.lastShownMove = move;
      const problem = "This frame did not load, so the picture is from an earlier setting.";
      this.root.querySelector(".svm-problem")?.replaceChildren(image ? "" : problem);
      if (image) this.show(frame);
    }

    /** @param {number} frame */
    show(frame) {
      for (const panel of this.root.querySelectorAll(".svm-panels img")) {
        panel.setAttribute("src", this.urls[frame]);
      }
      this.readouts ??= JSON.parse(this.root.dataset.readouts ?? "[]");
      const rows = (this.readouts?.[frame] ?? []).map(([name, value], place) => {
        const row = document.createElement("div");
        row.style.setProperty("--longest", `var(--longest-${place})`);
        row.appendChild(document.createElement("dt")).textContent = name;
        row.appendChild(document.createElement("dd")).textContent = value;
        return row;
      });
      this.root.querySelector(".svm-readout")?.replaceChildren(...rows);
    }

    /** @param {Control} control */
    offerPlay(control) {
      const button = control.element.querySelector("button");
      const slider = control.slider;
      if (!button || !slider) return;
      const status = this.root.querySelector("[role=status]");
      const last = control.texts.length - 1;
      let timer = 0;
      /** @param {boolean} playing */
      const announce = (playing) => {
        button.textContent = playing ? "Pause" : "Play";
        // A screen reader would fall far behind a readout that changes three times a second.
        status?.setAttribute("aria-live", playing ? "off" : "polite");
      };
      const pause = () => {
        window.clearInterval(timer);
        timer = 0;
        announce(false);
      };
      const advance = () => {
        slider.valueAsNumber = control.stop === last ? 0 : control.stop + 1;
        if (control.stop === last) pause();
        this.move();
      };
      button.hidden = false;
      slider.addEventListener("input", pause);
      button.addEventListener("click", () => {
        if (timer) return pause();
        announce(true);
        timer = window.setInterval(advance, PLAY_INTERVAL_MS);
        advance();
      });
    }

    /** An iPhone lets no figure have the screen, so there a popover gives it the window. */
    offerFullScreen() {
      const { root } = this;
      const button = root.querySelector(".svm-full");
      const isPossible = document.fullscreenEnabled || "popover" in root;
      if (!(button instanceof HTMLElement) || !isPossible) return;
      /** @param {boolean} isFull */
      const follow = (isFull) => {
        root.classList.toggle("svm-whole", isFull);
        button.textContent = isFull ? "Leave full screen" : "Full screen";
        if (isFull) return;
        root.removeAttribute("popover");
        button.dispatchEvent(new Event("svm-shrink"));
      };
      const enter = () => {
        button.dispatchEvent(new Event("svm-enlarge", { bubbles: true })); // For svm-place.js.
        if (document.fullscreenEnabled) return root.requestFullscreen();
        root.popover = "auto";
        root.showPopover();
      };
      const leave = () => (root.popover ? root.hidePopover() : document.exitFullscreen());
      button.hidden = false;
      button.addEventListener("click", () => (root.matches(".svm-whole") ? leave() : enter()));
      root.addEventListener("fullscreenchange", () => follow(document.fullscreenElement === root));
      root.addEventListener("toggle", () => follow(root.matches(":popover-open")));
    }
  }

  for (const root of document.querySelectorAll(".svm-lab")) {
    new Lab(/** @type {HTMLElement} */ (root));
  }
})();
