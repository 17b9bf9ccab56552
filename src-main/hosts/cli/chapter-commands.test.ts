import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { temporaryFolder } from '@tests/support/app'
import { openCli } from '@tests/support/cli'

async function openSampleCli() {
  const fubi = await openCli()
  await fubi('call', 'works.createSample', '{"language":"zh"}')
  const folder = await temporaryFolder()
  const file = (content) => writeFile(join(folder, 'file'), content).then(() => join(folder, 'file'))
  return { fubi, file }
}

test('chapter set, insert, move and delete', async () => {
  const { fubi, file } = await openSampleCli()
  const { text } = (await fubi('chapter', 'show', '潮信', 2, '--json')).json
  const edited = text.replace('横过整个右掌', '很浅')
  const saved = await file(iconv.encode(edited.replaceAll('\n', '\r\n\r\n　　'), 'gb18030'))
  expect((await fubi('chapter', 'set', '潮信', 2, saved)).stdout).toBe(
    'Saved.\ncheck: 顾禾 · 身体：右掌刀伤，不能握物\n',
  )
  expect((await fubi('chapter', 'set', '潮信', 2, await file('\r\n'))).stderr).toMatch(/file is empty/)
  expect((await fubi('chapter', 'show', '潮信', 2, '--json')).json.text).toBe(edited)

  await fubi('chapter', 'insert', '潮信', 1, '--title', '新篇')
  expect((await fubi('chapter', 'move', '潮信', 4, 2)).stdout).toContain('out of order: F-003')
  await fubi('chapter', 'delete', '潮信', 3)
  expect((await fubi('chapters', '潮信', '--json')).json.map(({ title }) => title)).toEqual([
    '新篇',
    '哑铃',
    '塘差',
    '十二座坟',
  ])
  expect((await fubi('chapter', 'move', '潮信', 1, 9)).stderr).toBe('There is no position 9: the last is 4.\n')
})

test('bible import and export', async () => {
  const { fubi, file } = await openSampleCli()
  const cast = await file(`\uFEFF${JSON.stringify([{ name: '那人', aliases: [{ name: '老七', since: 3 }] }])}`)
  expect((await fubi('bible', 'import', '潮信', cast, '--json')).json).toMatchObject({ entities: 1 })
  expect(JSON.parse((await fubi('bible', 'export', '潮信')).stdout).entities).toContainEqual(
    expect.objectContaining({ name: '那人', type: 'character', aliases: [{ name: '老七', since: 3 }] }),
  )
  expect((await fubi('bible', 'import', '潮信', await file('[{'))).stderr).toMatch(/is not JSON/)
  expect((await fubi('bible', 'import', '潮信', await file('[{}]'))).stderr).toMatch(/entities\.0\.name/)
})

test('a role is known in either language and any letter case, and another is kept as typed', async () => {
  const { fubi, file } = await openSampleCli()
  const cast = ['主角', 'Protagonist.', 'ｍｅｎｔｏｒ', 'Narrator'].map((role, at) => ({ name: `新人${at}`, role }))
  await fubi('bible', 'import', '潮信', await file(JSON.stringify(cast)))
  const { entities } = JSON.parse((await fubi('bible', 'export', '潮信')).stdout)
  expect(cast.map(({ name }) => entities.find((entity) => entity.name === name).role)).toEqual([
    'protagonist',
    'protagonist',
    'mentor',
    'Narrator',
  ])
})
