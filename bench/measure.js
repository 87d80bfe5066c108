// How the benchmarks measure and report. An area (each other file here) exports an async function that gets a `Bench`.

const fs = require("node:fs");
const { createRequire } = require("node:module");
const { setTimeout: sleep } = require("node:timers/promises");

const IDLE_MS = 3000;

/**
 * The milliseconds of CPU that all threads of a process have used. Only Linux tells.
 * @param {number | string} pid
 */
function cpuTime(pid) {
  const ran = (/** @type {string} */ task) =>
    Number.parseInt(fs.readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"), 10);
  return fs.readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + ran(task), 0) / 1e6;
}

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/**
 * @template T
 * @param {T[]} items
 */
function shuffled(items) {
  const left = [...items];
  return items.map(() => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
}

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {number} value
 * @property {string} unit
 * @property {number} [target] the most that is good enough; a floor or a baseline has none
 */

class Bench {
  /** @type {Figure[]} */
  figures = [];
  /** The tests' harness, for real terminals, browsers and hosts. Loaded this way because tests carry no types. */
  harness = createRequire(__filename)("../__test__/harness/index.js");
  /** @type {(() => unknown)[]} */
  #cleanups = [];

  /** A sandbox of the harness that lasts until the area ends. */
  sandbox() {
    return this.harness.sandbox({ after: (/** @type {() => unknown} */ cleanup) => this.#cleanups.push(cleanup) });
  }

  /**
   * How many milliseconds a job takes.
   * @param {() => unknown} job
   */
  async time(job) {
    const start = performance.now();
    await job();
    return performance.now() - start;
  }

  /**
   * The percentage of one core that these processes use together while they are left alone.
   * @param {(number | string)[]} pids
   */
  async idleCpu(pids) {
    const used = () => pids.map(cpuTime).reduce((a, b) => a + b);
    const before = used();
    await sleep(IDLE_MS);
    return (100 * (used() - before)) / IDLE_MS;
  }

  /**
   * Takes one sample from each contender per round, in a new order each time, so that a change in the machine's load
   * falls on all alike. The warm-up rounds are not counted.
   * @template {string} Name
   * @param {Record<Name, () => number | Promise<number>>} contenders
   * @param {{ rounds?: number, warmUp?: number }} [options]
   */
  async compare(contenders, { rounds = 30, warmUp = 2 } = {}) {
    /** @type {Record<Name, number>[]} */
    const samples = [];
    for (let round = -warmUp; round < rounds; round++) {
      const sample = /** @type {Record<Name, number>} */ ({});
      for (const name of shuffled(/** @type {Name[]} */ (Object.keys(contenders)))) {
        sample[name] = await contenders[name]();
      }
      if (round >= 0) samples.push(sample);
    }
    return {
      /** @param {Name} name */
      median: (name) => median(samples.map((sample) => sample[name])),
      /**
       * The median of each round's own ratio.
       * @param {Name} name
       * @param {Name} floor
       */
      ratio: (name, floor) => median(samples.map((sample) => sample[name] / sample[floor])),
    };
  }

  /**
   * The median of a sample that has nothing to be compared with.
   * @param {() => number | Promise<number>} sample
   * @param {{ rounds?: number, warmUp?: number }} [options]
   */
  async median(sample, options) {
    return (await this.compare({ sample }, options)).median("sample");
  }

  /**
   * Adds a row to the table.
   * @param {string} name
   * @param {number} value
   * @param {string} unit
   * @param {number} [target]
   */
  report(name, value, unit, target) {
    this.figures.push({ name, value, unit, target });
  }

  async close() {
    for (const cleanup of this.#cleanups) await cleanup();
  }
}

exports.Bench = Bench;
