/** A date and time of day, which may or may not say where on earth it is. */
export interface Time {
  /** `2031-03-04T23:59:00`, followed by the offset if there is one. */
  text: string;
  /** `Z` or `-07:00`. */
  offset?: string;
}

const TIME =
  /^(\d{4}-\d\d-\d\d)[T ]+(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? *([AP]M)? *(?:(Z|UTC)|([+-]\d\d):?(\d\d)?)?$/i;

/** Reads a time written year first, as ISO 8601 and Gradescope do. Fractions of a second are dropped. */
export function parseTime(written: string): Time | undefined {
  const [, date, hours, minutes, seconds = "00", half, utc, offsetHours, offsetMinutes = "00"] =
    TIME.exec(written.trim()) ?? [];
  if (date === undefined || (half && (Number(hours) < 1 || Number(hours) > 12))) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : Number(hours);
  const clock = `${date}T${String(hour).padStart(2, "0")}:${minutes}:${seconds}`;
  const offset = utc ? "Z" : offsetHours && `${offsetHours}:${offsetMinutes}`;
  // Date takes February 30 for a day in March.
  const exists = new Date(`${clock}Z`).toJSON()?.startsWith(clock);
  return exists && !Number.isNaN(Date.parse(clock + (offset ?? "")))
    ? { text: clock + (offset ?? ""), offset }
    : undefined;
}

/** Milliseconds since 1970, by which to order times. One with no offset has this computer's. */
export const instantOf = (text: string): number => Date.parse(text);

/** A time as people read it: `2031-03-04 21:26 UTC`. */
export const showTime = (text: string): string =>
  `${text.slice(0, 10)} ${text.slice(11, 16)} ${text.slice(19).replace("Z", "UTC")}`.trim();
