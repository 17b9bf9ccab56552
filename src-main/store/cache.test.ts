import { expect, test, vi } from 'vitest'
import { openTestStore } from '@tests/support/database'
import { cachedPerWork } from './cache'

// The suite's own fresh reads would count as loads.
vi.unmock('./cache')

test('a cache follows commits, and shows a transaction only its own changes', async () => {
  const store = await openTestStore()
  let loads = 0
  const keys = cachedPerWork(['preferences'], async ({ db }) => {
    loads++
    return (await db.selectFrom('preferences').select('key').execute()).map(({ key }) => key)
  })
  async function add(tx, key) {
    await tx.db.insertInto('preferences').values({ key, value: '1' }).execute()
  }

  const failing = store.write('work', async (tx) => {
    await add(tx, 'lost')
    expect([await keys(tx, 'work'), await keys(store, 'work')]).toEqual([['lost'], []])
    throw new Error('rolled back')
  })
  await expect(failing).rejects.toThrow('rolled back')
  expect([await keys(store, 'work'), loads]).toEqual([[], 2])
  await store.write('work', (tx) => add(tx, 'kept'))
  expect(await keys(store, 'work')).toEqual(['kept'])
})
