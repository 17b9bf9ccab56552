import { expect, test } from 'vitest'
import { openCli } from '@tests/support/cli'

test('search counts every occurrence in any letter case, and lists as many as it is asked to', async () => {
  const fubi = await openCli()
  const { json: work } = await fubi('call', 'works.create', '{"title":"Salt","language":"en"}', '--json')
  const [{ id: chapterId }] = (await fubi('call', 'chapters.list', JSON.stringify({ workId: work.id }), '--json')).json
  await fubi(
    'call',
    'chapters.setText',
    JSON.stringify({ workId: work.id, chapterId, text: 'Salt, SALT.\nBasalt 100%' }),
  )

  expect((await fubi('search', 'Salt', 'salt', '--limit', 2, '--json')).json).toEqual({
    total: 3,
    hits: [1, 1].map((position) => ({ position, excerpt: 'Salt, SALT.' })),
  })
  expect((await fubi('search', 'Salt', 'salt', '--match-case')).stdout).toBe('1\tBasalt 100%\nFound: 1. Chapters: 1.\n')
  expect((await fubi('search', 'Salt', 'salt', '--whole-words', '--json')).json.total).toBe(2)
  expect((await fubi('search', 'Salt', '_')).stdout).toBe('Not found.\n')
  expect((await fubi('search', 'Salt', '', '--json')).json.error.code).toBe('invalid_input')
})
