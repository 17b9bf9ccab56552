import { expect, test } from 'vitest'
import { docFromText } from '@shared/prose/document'
import { openSample } from '@tests/support/app'
import { openTestStore } from '@tests/support/database'
import { replaceText } from './editing'
import { bookText, textOf } from './texts'

test('a book that a transaction read stays in memory, without what that transaction changed', async () => {
  const { databaseUrl, workId, refs, sql, call } = await openSample()
  const stored = await Promise.all(refs.map(async (ref) => (await call('chapters.text', ref)).plain))
  const store = await openTestStore(databaseUrl)
  const plains = async (session) => (await bookText(session, workId)).map(({ plain }) => plain)

  const failing = store.write(workId, async (tx) => {
    await replaceText(tx, await textOf(tx, refs[3]), docFromText('不算数。'), 'import')
    expect(await plains(tx)).toEqual(stored.with(3, '不算数。'))
    throw new Error('rolled back')
  })
  await expect(failing).rejects.toThrow('rolled back')
  await sql(`UPDATE chapter_texts SET plain = 'not read again' WHERE chapter_id = $1`, [refs[0].chapterId])
  expect(await plains(store)).toEqual(stored)
})
