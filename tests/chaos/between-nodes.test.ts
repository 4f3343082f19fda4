import { expect, test } from 'vitest';

import { allWereToldOfClosing, wasBetweenNodes } from './between-nodes.ts';

const released = (time: string) => ({ time, event: 'room_released' });
const adopted = (time: string) => ({ time, event: 'room_adopted' });

test.for([
  ['never left its node', [], false],
  ['was adopted after its owner died', [adopted('6')], false],
  ['had arrived before', [released('1'), adopted('2')], false],
  ['had left again', [released('1'), adopted('2'), released('3')], true],
  ['arrived later', [released('4'), adopted('6')], true],
  ['left later', [released('6'), adopted('7')], true],
] as const)('whether a room was between nodes, if it %s', ([, lines, wanted]) => {
  expect(wasBetweenNodes([...lines], '5')).toBe(wanted);
});

test('a room is excused only if every player was told that it closed, and nothing else', () => {
  const told = { wrongs: ['sent away: closed'] };
  expect(allWereToldOfClosing([told, told])).toBe(true);
  expect(allWereToldOfClosing([told, { wrongs: [] }])).toBe(false);
  expect(allWereToldOfClosing([told, { wrongs: ['sent away: replaced'] }])).toBe(false);
});
