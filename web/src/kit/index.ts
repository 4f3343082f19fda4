export type { GameInfo, OptionInfo } from '../common/deployed.js';
export { type Attributes, type Child, h, patch } from './dom.js';
export type { GameEvent, Page, Room } from './page.js';
export { play } from './play.js';
