import { expect, test } from 'vitest'
import { docFromText } from '@shared/prose/document'
import { openSample } from '@tests/support/app'
import { openTestStore } from '@tests/support/database'
import { replaceText } from './editing'
import { bookText, textOf } from './texts'

test('what a failed transaction changed and read does not stay in memory', async () => {
  const { databaseUrl, workId, refs, call } = await openSample()
  const stored = await Promise.all(refs.map(async (ref) => (await call('chapters.text', ref)).plain))
  const store = await openTestStore(databaseUrl)
  const plains = async (session) => (await bookText(session, workId)).map(({ plain }) => plain)

  const failing = store.write(workId, async (tx) => {
    await replaceText(tx, await textOf(tx, refs[3]), docFromText('不算数。'), 'import')
    expect(await plains(tx)).toEqual(stored.with(3, '不算数。'))
    throw new Error('rolled back')
  })
  await expect(failing).rejects.toThrow('rolled back')
  expect(await plains(store)).toEqual(stored)
})
