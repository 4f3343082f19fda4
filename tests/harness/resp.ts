/** Finds where the values of Redis's protocol, RESP2, end in a stream of bytes. */

/** The offset after the value that begins at `at`, or undefined if some of it has yet to come. */
function endOfValue(bytes: Buffer, at: number): number | undefined {
  const lineEnd = bytes.indexOf('\r\n', at);
  if (lineEnd < 0) return undefined;
  const type = bytes.toString('latin1', at, at + 1);
  const count = Number(bytes.toString('latin1', at + 1, lineEnd));
  let end: number | undefined = lineEnd + 2;
  if (type === '$' && count >= 0) end += count + 2;
  if (type === '*') for (let n = 0; n < count && end; n++) end = endOfValue(bytes, end);
  return end && end <= bytes.length ? end : undefined;
}

export class RespReader {
  private unread: Buffer = Buffer.alloc(0);

  push(chunk: Buffer): void {
    this.unread = this.unread.length > 0 ? Buffer.concat([this.unread, chunk]) : chunk;
  }

  /** The bytes of the next command or reply, once all have come. */
  next(): Buffer | undefined {
    const end = endOfValue(this.unread, 0);
    return end ? this.take(end) : undefined;
  }

  /** All that is unread, whole or not. */
  rest(): Buffer {
    return this.take(this.unread.length);
  }

  private take(length: number): Buffer {
    const bytes = this.unread.subarray(0, length);
    this.unread = this.unread.subarray(length);
    return bytes;
  }
}

/** In capitals. */
export function commandName(command: Buffer): string {
  return command.toString('latin1', 0, 40).split('\r\n')[2]?.toUpperCase() ?? '';
}
