import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

test('bad calls come back as errors that name the cause', async () => {
  const { app, ref } = await openSample()
  const errorOf = async (method, input) => (await app.call(method, input)).error
  expect(await errorOf('constructor', {})).toMatchObject({ code: 'unknown_method' })
  expect(await errorOf('works.create', { title: ' ', language: 'zh' })).toMatchObject({
    code: 'invalid_input',
    message: /^title/,
  })
  expect((await errorOf('works.list', { extra: 1 })).message).toContain('extra')
  expect(await errorOf('chapters.text', { ...ref, workId: 'work_other' })).toMatchObject({ code: 'not_found' })
  expect(await errorOf('chapters.list', { workId: 'work_other' })).toMatchObject({ code: 'not_found' })
})

test('text that Postgres cannot hold is mended, and SQL in text stays text', async () => {
  const { call, ref, type } = await openSample()
  await type(ref, "a\0b\uD800'); DROP TABLE works; --")
  expect((await call('chapters.text', ref)).plain).toBe("ab\uFFFD'); DROP TABLE works; --")
})

test('preferences are kept one by one', async () => {
  const { call, ref } = await openSample()
  await call('preferences.set', { theme: 'night', place: ref })
  await call('preferences.set', { place: null })
  expect(await call('preferences.get')).toEqual({ theme: 'night', place: null })
})
