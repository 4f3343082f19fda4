import { expect, test } from 'vitest';

import { perSecond, rise } from './trend';

test('a rate is taken over the time that really passed', () => {
  const history = [
    { at_ms: 0, commands: 10 },
    { at_ms: 1000, commands: 30 },
    { at_ms: 4000, commands: 50 },
  ];
  expect(perSecond(history, 'commands')).toEqual([null, 20, 10]);
});

test('a mean of nothing is a gap', () => {
  const history = [0, 1000].map((at_ms) => ({ at_ms, commits: 4, commit_time_us: 900 }));
  expect(rise(history, 'commit_time_us', 'commits', 1)).toEqual([null, null]);
});
