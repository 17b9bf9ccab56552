import { expect, test } from 'vitest'
import { droughtsIn } from './droughts'

test('a drought runs from one payoff to the next, and never over an unread chapter', () => {
  const payoffs = [[0.5], [], [0.2, 0.9], null, [], [], []]
  const chapters = payoffs.map((places, at) => ({
    position: at + 1,
    length: 1000,
    pace: places && { beats: [{ kind: 'turn', at: 0.1 }, ...places.map((at) => ({ kind: 'payoff', at }))] },
  }))
  expect(droughtsIn(chapters, 1000)).toEqual([
    { from: 1, to: 3, length: 1700 },
    { from: 5, to: 7, length: 3000 },
  ])
})
