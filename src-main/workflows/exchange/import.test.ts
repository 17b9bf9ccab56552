import fc from 'fast-check'
import iconv from 'iconv-lite'
import nzh from 'nzh/cn'
import { expect, test } from 'vitest'
import { base64, openTestApp } from '@tests/support/app'
import { readChineseNumeral } from './numerals'
import { readManuscript } from './read-manuscript'

const outline = (content) =>
  readManuscript(base64(content)).chapters.map(({ kind, title, opensVolume, text }) =>
    [opensVolume, kind === 'regular' ? null : kind, title, text?.plain].filter(Boolean).join('|'),
  )

test.each([
  [
    'front matter and prefixes',
    '广告\n正文 第一回　起\n甲。\n正文 第二回 承\n乙。',
    ['front|卷首|广告', '起|甲。', '承|乙。'],
  ],
  [
    'tight and decorated headings',
    '第001章起\n甲。\n【第２章】承\n乙。\n===第 3 章：转===\n丙。',
    ['起|甲。', '承|乙。', '转|丙。'],
  ],
  [
    'volumes',
    '楔子\n甲。\n第一卷 风\n第一章 起\n乙。\n第二卷 雨\n卷首语。\n第一章 承\n丙。',
    ['prologue|楔子|甲。', '第一卷 风|起|乙。', '第二卷 雨|extra|第二卷 雨|卷首语。', '承|丙。'],
  ],
  [
    'a volume on the same line',
    '上卷 第一回 起\n甲。\n上卷 第二回 承\n乙。\n下卷 第三回 转\n丙。',
    ['上卷|起|甲。', '承|乙。', '下卷|转|丙。'],
  ],
  [
    'prose that starts like a heading',
    '第一章 起\n第三回合他倒下了。\n第九章\n甲。\n第二章 承\n乙。',
    ['起|第三回合他倒下了。\n第九章\n甲。', '承|乙。'],
  ],
  [
    'a contents list',
    '第一章 起\n第二章 承\n第一章 起\n甲。\n第二章 承\n乙。',
    ['front|卷首|第一章 起\n第二章 承', '起|甲。', '承|乙。'],
  ],
  [
    'English',
    'PART ONE\nChapter One: Salt\nIt rained.\nchapter one of many.\nCHAPTER II.\nIt stopped.\nEpilogue\nDry.',
    ['PART ONE|Salt|It rained.\nchapter one of many.', 'It stopped.', 'epilogue|Epilogue|Dry.'],
  ],
  ['no headings', '只有一段。', ['只有一段。']],
])('%s', (_, content, expected) => expect(outline(content)).toEqual(expected))

test('the encoding, line ends, indents and blank lines do not change the result', () => {
  const prose = '他站在海塘上看了很久，直到天色完全暗下來，才想起家裡的人還在等他吃飯。'.repeat(3)
  const clean = `第一章 起\n${prose}\n${prose}\n第二章 承\n${prose}`
  const messy = clean.replaceAll('\n', ' \r\n\r\n　　')
  const forms = [
    `\uFEFF${messy}`,
    clean.replaceAll('\n', '\r'),
    iconv.encode(messy, 'gb18030'),
    iconv.encode(messy, 'big5'),
    iconv.encode(messy, 'utf16'),
  ]
  for (const form of forms) expect(outline(form)).toEqual(outline(clean))
})

test('hard-wrapped lines become paragraphs', () => {
  const paragraph = 'The carter paid in old coin and nobody at the gate said a word about it '.repeat(4).trim()
  const wrapped = paragraph.replace(/(.{55,65}) /g, '$1\n')
  expect(outline(`Chapter 1\n\n${wrapped}\n\n${wrapped}`)).toEqual([`${paragraph}\n${paragraph}`])
})

test('Chinese numerals', () => {
  const numerals = ['一百三', '两百', '壹佰', '一零二', '一○○', '１２', '一百十一', '一百十']
  expect(numerals.map((numeral) => readChineseNumeral(numeral)[0])).toEqual([103, 200, 100, 102, 100, 12, 111, 110])
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9999 }), (number) => readChineseNumeral(nzh.encodeS(number))[0] === number),
    { seed: 1, numRuns: 2000 },
  )
})

test('whatever the lines, none is lost', () => {
  const line = fc.constantFrom(
    '第一章 起',
    '第二章',
    '第三章 转',
    '第一节',
    '第一卷',
    '第二卷 雨',
    '楔子',
    '正文。',
    '',
    '短句',
  )
  const sorted = (lines) => lines.filter(Boolean).sort()
  fc.assert(
    fc.property(fc.array(line, { maxLength: 14, size: 'max' }), (lines) => {
      const { chapters } = readManuscript(base64(['开头。', ...lines].join('\n')))
      const kept = chapters.flatMap(({ sourceHeading, opensVolume, text }) => [
        ...new Set([opensVolume, sourceHeading]),
        ...(text?.plain.split('\n') ?? []),
      ])
      expect(sorted(kept)).toEqual(sorted(['开头。', ...lines]))
    }),
    { seed: 5, numRuns: 1000 },
  )
})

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
