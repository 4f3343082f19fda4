/** Just enough of common/link.h to tell callers apart, and to knock at a link port. */

const HEADER_SIZE = 24;
const CALLER_OFFSET = 8;

export const LINK = { HELLO: 1, DRAIN: 4, PING: 32, VERSION: 1 };

export function linkFrame(type: number, flags: number, text = ''): Buffer {
  const frame = Buffer.concat([Buffer.alloc(HEADER_SIZE), Buffer.from(text)]);
  frame.writeUInt32LE(frame.length);
  frame.writeUInt8(type, 4);
  frame.writeUInt8(flags, 5);
  frame.writeBigUInt64LE(1n, CALLER_OFFSET);
  return frame;
}

/** For `Proxy.cut`: picks every link of the gateway that sent this greeting. */
export function sameCallerAs(sample: Buffer): (greeting: Buffer) => boolean {
  const caller = (hello: Buffer) => hello.subarray(CALLER_OFFSET, CALLER_OFFSET + 8);
  return (greeting) => caller(greeting).equals(caller(sample));
}
