import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'
import { answers } from '@tests/support/fourth-chapter'
import { gzipSync } from 'node:zlib'
import { hashOf, idPattern, newId } from '../store/ids'
import { encodeStretches, SentenceIndex } from './stretches'

test('any texts read back exactly from their stretches, whichever earlier ones were stored', () => {
  const line = fc.constantFrom(
    ...['潮', 'tide ', '𠮷', '\0'].map((each) => each.repeat(30)),
    '\n',
    '\\n',
    '"',
    '短',
    newId('entity'),
    '\\',
    '\n\n',
  )
  const text = fc.array(line, { maxLength: 12 }).map((lines) => lines.join(''))
  const property = fc.property(fc.array(fc.tuple(text, fc.boolean()), { maxLength: 8 }), (texts) => {
    const [index, stored] = [new SentenceIndex(), new Map()]
    for (const [each, isKept] of texts) {
      const encoded = encodeStretches(index.stretchesOf(hashOf(each), each, new Set(stored.keys())))
      const read = (stretch) =>
        Array.isArray(stretch) ? stored.get(stretch[0]).substr(stretch[1], stretch[2]) : stretch
      expect(JSON.parse(encoded).map(read).join('')).toBe(each)
      expect(encoded.match(idPattern), 'what a restored copy would rewrite').toBeNull()
      if (isKept) stored.set(hashOf(each), each)
    }
  })
  fc.assert(property, { seed: 5, numRuns: 300 })
})

test("a chapter's text is stored once, though many prompts hold it, and each prompt reads back as it was sent", async () => {
  const long = Array.from({ length: 60 }, (_, at) => `${hashOf(`${at}`)}${hashOf(`-${at}`)}。`).join('\n')
  const { call, ref, workId, provider, sql } = await openSample({ ...answers, writer: long })
  const { id: candidateId } = await call('drafts.write', ref)
  await call('review.check', { ...ref, candidateId })
  await call('review.accept', { ...ref, candidateId, commandId: 'a' })
  await call('drafts.write', { workId, chapterId: (await call('chapters.create', { workId })).id })

  const stored = (await sql('SELECT body FROM ledger_texts')).map(({ body }) => body.flat().join(''))
  expect(stored.filter((text) => text.includes(hashOf('30'))).map((text) => text.slice(0, 200))).toEqual([
    long.slice(0, 200),
  ])
  const calls = await sql('SELECT id FROM calls')
  const read = await Promise.all(calls.map(({ id: callId }) => call('ledger.call', { workId, callId })))
  const sent = provider.requests.map(({ body }) => body.messages.map(({ content }) => content))
  expect(read.map(({ turns }) => turns.map(({ text }) => text)).sort()).toEqual(sent.sort())
  expect(await call('verify.run')).toEqual({ problems: [] })
})

test('texts that were stored gzipped, whole or as stretches, still read as they were', async () => {
  const { call, workId, sql } = await openSample()
  const lender = '潮水退了。'
  for (const [text, stored] of [
    [lender, lender],
    ['夜里潮水', `\0${JSON.stringify(['夜里', [hashOf(lender), 0, 2]])}`],
    ['别的', lender],
  ])
    await sql('INSERT INTO ledger_texts (work_id, hash, gzipped) VALUES ($1, $2, $3)', [
      workId,
      hashOf(text),
      gzipSync(stored),
    ])
  expect((await call('verify.run')).problems).toEqual([expect.stringContaining(hashOf('别的').slice(0, 12))])
})
