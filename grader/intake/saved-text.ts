/** Text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a byte order mark, or Windows-1252. */
export function decodeSavedText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const zeros = [0, 0];
  for (const [index, byte] of bytes.subarray(0, 200).entries()) {
    if (byte === 0) zeros[index % 2] = (zeros[index % 2] ?? 0) + 1;
  }
  const [even = 0, odd = 0] = zeros;
  if ((first === 0xff && second === 0xfe) || odd > even + 3) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || even > odd + 3) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Streaming avoids a shortcut in some versions of Node that decodes this as Latin-1.
    return new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
}
