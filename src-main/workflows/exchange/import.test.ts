import { expect, test } from 'vitest'
import { base64, openTestApp } from '@tests/support/app'

test('an import is a job that stores accepted, attributed chapters, and warns of a broken sequence', async () => {
  const { call, sql } = await openTestApp()
  const file = { fileName: '旧稿.txt', base64: base64('第一卷\n第一回 起\n甲。\n第一回 又起\n乙乙。\n第五回 跳\n丙。') }
  const preview = await call('import.text', { ...file, dryRun: true })
  expect([preview.work, await call('works.list')]).toEqual([null, []])
  expect(preview.warnings.map(({ kind }) => kind)).toEqual(['repeated_number', 'gap'])

  const { work } = await call('import.text', file)
  expect(await call('works.get', { workId: work.id })).toMatchObject({
    title: '旧稿',
    language: 'zh',
    chapterUnit: '回',
  })
  expect(await call('chapters.list', { workId: work.id })).toMatchObject(
    preview.chapters.map((chapter) => ({ ...chapter, status: 'accepted' })),
  )
  expect(await sql('SELECT origin, sum(length)::int FROM attributions GROUP BY origin')).toEqual([
    { origin: 'imported', sum: 7 },
  ])
  const { prompt } = await call('context.preview', { workId: work.id })
  expect(prompt).toContain('第一回　起（节选）\n甲。')
})

test('a cancelled, empty or binary import stores no work', async () => {
  const { app, call, sql } = await openTestApp()
  const refusal = (content) =>
    call('import.text', { fileName: 'a.txt', base64: base64(content) }).catch(({ code }) => code)
  expect([await refusal(' \n'), await refusal(Buffer.alloc(99))]).toEqual(['file_empty', 'file_not_text'])

  app.subscribe(async () => {
    const [job] = await call('jobs.running')
    if (job?.done > 0) await call('jobs.cancel', { jobId: job.id })
  })
  expect(await refusal(Array.from({ length: 2000 }, (_, at) => `第${at + 1}章\n字。`).join('\n'))).toBe('cancelled')
  expect(await call('works.list')).toEqual([])
  expect((await sql('SELECT state FROM jobs ORDER BY id')).map(({ state }) => state)).toEqual([
    'failed',
    'failed',
    'cancelled',
  ])
})
