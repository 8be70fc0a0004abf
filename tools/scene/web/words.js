// Numbers as people like to read them.

export const DAY_SECONDS = 86400;

const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const roundNumbers = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  notation: "compact",
});

/** @param {number} number 1,234,567 */
export function grouped(number) {
  return wholeNumbers.format(number);
}

/** @param {number} number 1.23M */
export function rounded(number) {
  return roundNumbers.format(number);
}

/** @param {number} share 12.5% */
export function percent(share) {
  return `${rounded(100 * share)}%`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} seconds 12.3 ms; 2 min 5 s */
export function timeSpan(seconds) {
  if (seconds === 0) return "0 s";
  if (seconds < 0.9995e-3) return `${rounded(seconds * 1e6)} µs`;
  if (seconds < 0.09995) return `${rounded(seconds * 1e3)} ms`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${rounded(seconds)} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * @param {number} seconds
 * @param {boolean} isCutOff The figure leaves out agents who have not finished.
 */
export function markedTime(seconds, isCutOff) {
  return timeSpan(seconds) + (isCutOff ? "*" : "");
}

/**
 * @param {number} seconds 1:02:05.3
 * @param {number} decimals
 */
export function clockTime(seconds, decimals) {
  const time = Number(seconds.toFixed(decimals));
  const hours = Math.floor(time / 3600);
  const minutes = String(Math.floor(time / 60) % 60);
  const rest = `${time % 60 < 10 ? "0" : ""}${(time % 60).toFixed(decimals)}`;
  return hours > 0 ? `${hours}:${minutes.padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/**
 * A moment of the run: the time since it began, or else the time of day, as in "08:30:15" and then
 * "Day 2 01:00:00".
 * @param {number} seconds Since tick 0.
 * @param {number | null | undefined} startTime The time of day at tick 0, if the scenario has one.
 * @param {number} [decimals]
 */
export function momentText(seconds, startTime, decimals = 0) {
  if (typeof startTime !== "number") return clockTime(seconds, decimals);
  const time = Number((startTime + seconds).toFixed(decimals));
  const days = Math.floor(time / DAY_SECONDS);
  // An extra day's hours make clockTime spell out the minutes and seconds in full.
  const [hours, ...rest] = clockTime((time % DAY_SECONDS) + DAY_SECONDS, decimals).split(":");
  const clock = [String(Number(hours) - 24).padStart(2, "0"), ...rest].join(":");
  return days > 0 ? `Day ${days + 1} ${clock}` : clock;
}

/**
 * For a table: the time of day if there is one, or else the time since the start.
 * @param {number | null} seconds
 * @param {number | null | undefined} startTime
 */
export function whenText(seconds, startTime) {
  if (seconds === null) return "–";
  return typeof startTime === "number" ? momentText(seconds, startTime) : timeSpan(seconds);
}

/** @param {number} least The first of 1, 2, 5, 10, 20 and so on that is no less than this. */
export function roundUp(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} message As the library words it: in lower case, with no full stop. */
export function sentence(message) {
  return capitalised(message) + (message.endsWith("?") ? "" : ".");
}
