import { expect, test, vi } from 'vitest'
import { openSample, openTestApp } from '@tests/support/app'

const states = async ({ call, ref }) => (await call('candidates.list', ref)).map(({ state }) => state)

test('notes add up, and taking one draft changes the text, supersedes the rest and leaves memory alone', async () => {
  const fubi = await openSample({ writer: ['第一稿。', '第二稿。', '第三稿。'] })
  const { call, ref, provider, sql } = fubi
  const first = await call('drafts.write', { ...ref, note: '慢一点' })
  const second = await call('drafts.write', { ...ref, note: '别下雨' })
  await call('drafts.write', ref)
  expect(provider.requests[2].prompt).toContain('- 慢一点\n- 别下雨')
  expect((await call('chapters.text', ref)).plain).toBe('')

  await call('drafts.discard', { ...ref, candidateId: first.id })
  await call('drafts.take', { ...ref, candidateId: second.id })
  await expect(call('drafts.take', { ...ref, candidateId: first.id })).rejects.toMatchObject({
    code: 'already_decided',
  })
  expect(await states(fubi)).toEqual(['discarded', 'merged', 'superseded'])
  expect(await sql(`SELECT candidate_id, length FROM attributions WHERE origin = 'generated'`)).toEqual([
    { candidate_id: second.id, length: 4 },
  ])
  expect(await sql('SELECT kind FROM decisions ORDER BY id')).toEqual([{ kind: 'discard' }, { kind: 'merge' }])
  expect(provider.agents()).toEqual(['writer', 'writer', 'writer'])

  const { notes } = await call('plans.get', ref)
  await call('plans.removeNote', { ...ref, noteId: notes[0].id })
  expect((await call('context.preview', ref)).prompt).not.toContain('慢一点')
})

test('a draft cannot replace text that changed after it was made, but can follow it', async () => {
  const { call, ref, type } = await openSample({ writer: '模型写的。' })
  const target = { ...ref, candidateId: (await call('drafts.write', ref)).id }
  await type(ref, '我写的。')
  await expect(call('drafts.take', target)).rejects.toMatchObject({ code: 'target_changed' })
  await call('drafts.take', { ...target, mode: 'append' })
  expect((await call('chapters.text', ref)).plain).toBe('我写的。\n模型写的。')
})

test('a stream is stored as it comes, and can be stopped, continued and kept', async () => {
  const writer = [
    (reply) => reply.text('She opened the'),
    (reply) => reply.text(' door and').then(() => reply.finish('length')),
  ]
  const { call, ref, provider } = await openSample({ writer })
  const writing = call('drafts.write', ref)
  await vi.waitFor(
    async () =>
      expect(await call('candidates.list', ref)).toMatchObject([{ state: 'streaming', text: 'She opened the' }]),
    5000,
  )
  await expect(call('drafts.write', ref)).rejects.toMatchObject({ code: 'busy' })
  await call('drafts.stop', ref)
  const stopped = await writing
  expect(stopped).toMatchObject({ state: 'incomplete', failure: { code: 'cancelled' } })

  const target = { ...ref, candidateId: stopped.id }
  expect(await call('drafts.continue', target)).toMatchObject({ state: 'incomplete', text: 'She opened the door and' })
  expect(provider.requests[1].body.messages.slice(2)).toMatchObject([
    { role: 'assistant', content: 'She opened the' },
    { role: 'user' },
  ])
  await call('drafts.keep', target)
  await call('review.accept', { ...target, commandId: 'c' })
  expect((await call('chapters.text', ref)).plain).toBe('She opened the door and')
})

test('quitting in the middle of a stream keeps every word of it', async () => {
  const { app, call, ref, events, databaseUrl } = await openSample({ writer: (reply) => reply.text('写到一半') })
  const writing = call('drafts.write', ref).catch(() => undefined)
  await vi.waitFor(() => expect(events.at(-1).type).toBe('streamed'), 5000)
  await app.close()
  await writing
  const reopened = await openTestApp({ databaseUrl })
  expect(await reopened.call('candidates.list', ref)).toMatchObject([
    { state: 'incomplete', text: '写到一半', failure: { code: 'interrupted' } },
  ])
})

test('a draft whose end the disk had no room for can still be stopped', async () => {
  const fubi = await openSample({ writer: ['第一稿。'] })
  const { call, ref, sql } = fubi
  await sql(`CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$`)
  await sql(`CREATE TRIGGER full_disk BEFORE UPDATE OF state ON candidates FOR EACH ROW EXECUTE FUNCTION full_disk()`)
  await expect(call('drafts.write', ref)).rejects.toMatchObject({ code: 'disk_full' })
  await sql('DROP TRIGGER full_disk ON candidates')
  expect(await states(fubi)).toEqual(['streaming'])
  await call('drafts.stop', ref)
  expect(await states(fubi)).toEqual(['incomplete'])
})
