/** What `/parlor.js` and the npm package export. */
/// <reference lib="dom" preserve="true" />
export * from '../client/index.js';
export * from '../kit/index.js';
