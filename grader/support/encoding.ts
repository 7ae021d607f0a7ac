/** The Unicode encoding that a file's byte order mark names. With no mark, it is UTF-8. */
export function markedEncoding([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** Text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a byte order mark, or Windows-1252. */
export function decodeSavedText(bytes: Uint8Array): string {
  const marked = markedEncoding(bytes);
  const encoding = marked === "utf-8" ? encodingByZeros(bytes) : marked;
  if (encoding !== "utf-8") return new TextDecoder(encoding).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Streaming avoids a shortcut in some versions of Node that decodes this as Latin-1.
    return new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
}

/** In UTF-16, every other byte of ASCII text is 0. */
function encodingByZeros(bytes: Uint8Array): string {
  const zerosAt = (parity: number): number =>
    bytes.subarray(0, 200).filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const surplus = zerosAt(1) - zerosAt(0);
  if (surplus > 3) return "utf-16le";
  return surplus < -3 ? "utf-16be" : "utf-8";
}
