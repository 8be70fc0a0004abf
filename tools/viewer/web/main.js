// Asks for one frame after another, and passes clicks on.

import { byId, patch } from "../../scene/web/dom.js";
import { ask, messageOf } from "./api.js";
import { KnownAreas } from "./areas.js";
import { censusLists } from "./census.js";
import { detailsCard } from "./details.js";
import { Editor } from "./editor.js";
import { FlowChart } from "./flow.js";
import { HistoryPanel } from "./history.js";
import { LiveMap } from "./live_map.js";
import { LiveMaps } from "./live_maps.js";
import { isShowing, showPanel } from "./tabs.js";
import { Toolbar } from "./toolbar.js";

/** In milliseconds, between frames. A game's own frames pay for each of the page's. */
const REST = { running: 25, hosted: 200, still: 500, lost: 2000 };

class Viewer {
  /** @type {Subject | undefined} */
  subject;
  /** @type {FlowChart | undefined} */
  flow;
  /** It outlasts the connection, so that a download still has a name. */
  file = "";
  areas = new KnownAreas();
  isWanted = false;
  endRest = () => {};
  map = new LiveMap(() => this.wake());
  maps = new LiveMaps(this.map, () => this.wake());
  editor = new Editor(() => this.wake());
  history = new HistoryPanel(() => this.wake());
  toolbar = new Toolbar((request) => this.follow(request), this.history.slider);
  search = byId("search", HTMLInputElement);
  alert = byId("alert", HTMLElement);

  constructor() {
    document.addEventListener("click", ({ target }) => this.click(target));
    this.map.camera.addEventListener("tap", (event) => {
      const pixel = /** @type {CustomEvent<Point>} */ (event).detail;
      const [agent, area] = [this.map.agentAt(pixel), this.map.areaAt(pixel)];
      if (agent !== undefined) this.choose({ kind: "agent", index: agent });
      else this.choose(area === undefined ? undefined : { kind: "area", index: area });
    });
    this.search.addEventListener("input", () => {
      const index = this.searchedNumber();
      if (index === undefined) this.wake();
      else this.choose({ kind: "agent", index });
    });
    byId("download", HTMLElement).addEventListener("click", () =>
      this.follow(this.editor.download(this.file)),
    );
  }

  searchedNumber() {
    return /^\s*\d{1,10}\s*$/.test(this.search.value) ? Number(this.search.value) : undefined;
  }

  /** Has the next frame fetched without delay. */
  wake() {
    this.isWanted = true;
    this.endRest();
  }

  /** @param {Promise<unknown>} request */
  async follow(request) {
    try {
      await request;
      patch(this.alert);
    } catch (failure) {
      patch(this.alert, messageOf(failure));
    }
    this.wake();
  }

  /** @param {Subject | undefined} subject */
  choose(subject) {
    this.subject = subject;
    this.map.chosen = subject ? { [subject.kind]: subject.index } : {};
    if (subject) showPanel("crowd");
    byId("crowd", HTMLElement).scrollTop = 0;
    this.wake();
  }

  /** @param {EventTarget | null} target Lists are redrawn, so their buttons have no listeners. */
  click(target) {
    const button = target instanceof Element && target.closest("button, .node");
    if (!(button instanceof HTMLElement || button instanceof SVGElement)) return;
    const data = button.dataset;
    for (const kind of /** @type {const} */ (["agent", "area", "family"])) {
      if (data[kind]) this.choose({ kind, index: Number(data[kind]) });
    }
    if ("close" in data) this.choose(undefined);
    if (data.switch) {
      const on = button.ariaChecked !== "true";
      const thrown = ask("switch", { name: data.switch, global: "global" in data, on });
      this.follow(thrown.then(() => this.editor.refresh()));
    }
    if (data.edit && data.section) {
      showPanel("edit");
      this.editor.form.reveal(data.section, data.edit);
    }
    const panel = button.getAttribute("aria-controls");
    if (panel) showPanel(panel);
    this.wake();
  }

  /** @param {LiveScene} scene */
  async loadAreas(scene) {
    await this.areas.update(scene);
    byId("views", HTMLElement).hidden = !scene.bounds;
    if (!scene.bounds) showPanel("flow");
    this.map.setScene(scene);
  }

  async loadScene() {
    const scene = await ask("scene", {});
    this.file = scene.file;
    const title = scene.title || scene.file || "A world";
    document.title = `${title} · Throng`;
    patch(byId("title", HTMLElement), title);
    this.history.forget();
    // The panel under the map takes its room first, so that the map is fitted once.
    if (!this.flow) await this.history.show(scene, await ask("frame", {}));
    this.maps.setScene(scene);
    this.areas = new KnownAreas();
    await this.loadAreas(scene);
    const hasFloor = scene.hasPositions || scene.levels.length > 0;
    if (!this.flow || !scene.bounds) showPanel(scene.bounds && hasFloor ? "ground" : "flow");
    this.flow = new FlowChart(byId("flow-chart", SVGSVGElement), scene);
    await this.editor.refresh();
    return this.flow;
  }

  /** Sets off for the tick that the user last chose, if there is a new one. */
  async seek() {
    const ticks = this.history.slider.takeWanted();
    if (ticks === undefined) return;
    this.map.jump();
    await ask("seek", { ticks }).catch((failure) => patch(this.alert, messageOf(failure)));
  }

  /** Returns how long to rest. */
  async showFrame() {
    const flow = this.flow ?? (await this.loadScene());
    await this.seek();
    const viewport = isShowing("ground") ? this.map.viewport() : undefined;
    const [frame, card] = await Promise.all([
      ask("frame", { viewport }),
      this.subject && detailsCard(this.subject, flow.scene),
    ]);
    if (frame.past.target > 0) {
      await this.history.show(flow.scene, frame);
      return 0;
    }
    if (frame.edition !== flow.scene.edition) {
      await this.loadScene();
      return REST.running;
    }
    if (this.areas.isStale(frame.areasHash)) await this.loadAreas(flow.scene);
    this.toolbar.show(frame, flow.scene);
    if (viewport) this.map.show(await this.maps.follow(frame));
    else flow.show(frame);
    const wanted = this.searchedNumber() === undefined ? this.search.value.trim() : "";
    patch(byId("details", HTMLElement), card);
    patch(byId("census", HTMLElement), ...censusLists(flow.scene, frame, wanted.toLowerCase()));
    await this.history.show(flow.scene, frame);
    if (frame.paused || frame.over) return REST.still;
    return frame.can.pace ? REST.running : REST.hosted;
  }

  /** @param {number} milliseconds A hidden page gets no animation frames, and so stops asking. */
  async rest(milliseconds) {
    await new Promise((resolve) => {
      this.endRest = () => resolve(undefined);
      setTimeout(resolve, this.isWanted ? 0 : milliseconds);
    });
    await new Promise(requestAnimationFrame);
    this.isWanted = false;
  }

  async run() {
    const lost = byId("lost", HTMLElement);
    for (;;) {
      try {
        const milliseconds = await this.showFrame();
        patch(lost);
        await this.rest(milliseconds);
      } catch (failure) {
        patch(lost, messageOf(failure));
        this.flow = undefined;
        await this.rest(REST.lost);
      }
    }
  }
}

new Viewer().run();
