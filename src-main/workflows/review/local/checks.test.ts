import { expect, test } from 'vitest'
import { openSample, openTestApp } from '@tests/support/app'
import { openCli } from '@tests/support/cli'

async function openBook(language, texts, entities) {
  const fubi = await openTestApp()
  const { call } = fubi
  const { id: workId } = await call('works.create', { title: 'Book', language })
  await call('works.update', { workId, chapterLength: 100 })
  const refs = [{ workId, chapterId: (await call('chapters.list', { workId }))[0].id }]
  while (refs.length < texts.length) refs.push({ workId, chapterId: (await call('chapters.create', { workId })).id })
  for (const [at, text] of texts.entries()) if (text) await fubi.type(refs[at], text)
  await call('bible.import', { workId, file: { entities } })
  const ref = refs[1]
  /** The open places of the second chapter, with this text, by kind. */
  async function placesIn(text) {
    if (text) await fubi.type(ref, text)
    const findings = (await call('review.live', ref)).filter(({ kind, state }) => kind !== 'length' && state === 'open')
    return Object.fromEntries(findings.map(({ kind, places }) => [kind, places.filter(({ dismissed }) => !dismissed)]))
  }
  return { ...fubi, workId, refs, ref, placesIn }
}

const passage = '那年冬天河面结了三尺厚的冰，盐行的伙计们把最后一船货拖上北岸，谁也没有回头'
const openChinese = () =>
  openBook(
    'zh',
    [`沈青梧看着老周咽了气。\n${passage}。\n天亮了。`, '', '灯下客来了。'],
    [
      { name: '沈青梧', aliases: [{ name: '灯下客', since: 3 }] },
      { name: '阿棠' },
      { name: '老周', facts: [{ field: 'status', value: 'dead', chapter: 1, quote: '老周咽了气' }] },
    ],
  )

test('each kind of fault in a Chinese chapter is one note, and only leftovers and banned words block', async () => {
  const { call, ref, workId, placesIn } = await openChinese()
  await call('rules.add', { workId, level: 'global', kind: 'banned', text: '加微信、QQ群' })
  await call('rules.add', { workId, kind: 'sensitive', text: '赌场' })
  const places = await placesIn(
    [
      '以下是第二章的正文：',
      '老周推门进来。沈清梧抬起头，门口的老周笑了笑。',
      '灯下客在赌场里，说要加微信，还留了个qq群。',
      `阿堂记得，${passage.replace('，', '；')}。`,
      '“走吧。她的嘴角勾起一抹**冷笑**。',
    ].join('\n'),
  )
  expect(places).toMatchObject({
    remark: [{ fix: '' }],
    markup: [{ quote: '**冷笑**', fix: '冷笑' }],
    banned: [{ about: '加微信' }, { about: 'qq群' }],
    sensitive: [{ about: '赌场' }],
    dead: [
      { quote: '老周推门进来', against: { quote: '老周咽了气', source: '第一章' } },
      { quote: '门口的老周笑了笑' },
    ],
    early: [{ about: '灯下客', meant: '第三章' }],
    misspelt: [{ about: '沈清梧', fix: '沈青梧抬起头' }],
    repeat: [{ against: { quote: `${passage}。`, source: '第一章' } }],
    stock: [{ about: '嘴角勾起一抹' }],
    unpaired: [{ quote: '“走吧' }],
  })
  const live = await call('review.live', ref)
  expect(live.filter(({ blocking }) => blocking).map(({ kind }) => kind)).toEqual(['remark', 'markup', 'banned'])
  const report = await call('review.check', ref)
  expect(report.state).toBe('rejected')
  expect(report.findings.map(({ kind }) => kind)).toEqual(live.map(({ kind }) => kind))
})

test('the dead may be spoken of, a later chapter may be repeated, and a word can be allowed', async () => {
  const { call, workId, refs, type, placesIn } = await openChinese()
  const later = '北岸的雪一直下到第二年开春，渡口那盏没有人点的灯也一直亮到第二年开春为止'
  await type(refs[2], later)
  await call('rules.add', { workId, level: 'global', kind: 'banned', text: '口交' })
  await call('rules.add', { workId, kind: 'allowed', text: '路口交通，嘴角勾起' })
  const text = `老周的刀还挂着。她想起那天，老周笑着说话。“老周来过。”她去给老周上坟。\n${later}\n路口交通堵了，他嘴角勾起一抹笑。${'哈'.repeat(80)}`
  expect(await placesIn(text)).toEqual({})
  expect((await placesIn(`${later}\n风停了。\n${later}`)).repeat).toMatchObject([{ against: { source: '' } }])
})

test('the dead may be carried, and live through a paragraph that looks back, and Will may open a question', async () => {
  const chinese = await openChinese()
  expect(
    await chinese.placesIn('众人把老周抬进门，又将老周推过去。\n十年前的冬天很冷。老周推开了门。老周笑了。'),
  ).toEqual({})
  for (const opening of ['她想起那个秋天。\n', '她闭上眼，回到了十岁那年。\n', '那时她才十岁。'])
    expect(await chinese.placesIn(`${opening}老周推开了门。`)).toEqual({})
  expect((await chinese.placesIn('那时老周推开了门。')).dead).toHaveLength(1)
  expect((await chinese.placesIn('十年前的冬天很冷。\n如今又是冬天。\n门外大将老周笑道：“走。”')).dead).toHaveLength(1)
  const { placesIn } = await openBook(
    'en',
    ['Will died.', ''],
    [{ name: 'Will', facts: [{ field: 'status', value: 'dead', chapter: 1 }] }],
  )
  expect(await placesIn('Will anyone come?\nTen years ago it snowed. Will opened the gate.')).toEqual({})
  const flashback = 'Ten years ago it snowed.\nWill opened the gate.\nThe dog ran out.\nWill laughed.'
  expect(await placesIn(flashback)).toEqual({})
  expect(await placesIn('She remembered that last winter.\nWill opened the gate.')).toEqual({})
  for (const end of ['Now it rained.', '* * *'])
    expect((await placesIn(`${flashback}\n${end}\nWill shut the gate.`)).dead).toHaveLength(1)
  expect((await placesIn('Ten years ago it snowed.\nIt rained.\nWill shut the gate.')).dead).toHaveLength(1)
  expect((await placesIn('It snowed. Will opened the gate.')).dead).toHaveLength(1)
})

test('a repeat that breaks its lines elsewhere shows the same words on both sides', async () => {
  const { refs, type, placesIn } = await openChinese()
  const [snow, lamp, boat] = ['北岸的雪一直下到第二年开春', '渡口没有人点灯', '最后一条船也在那天夜里沉进了江心']
  await type(refs[0], `${snow}，${lamp}。\n${boat}。`)
  expect((await placesIn(`${snow}。\n${lamp}，${boat}。`)).repeat).toMatchObject([
    { quote: `${lamp}，${boat}。`, against: { quote: `${boat}。` } },
  ])
})

test('an English chapter', async () => {
  const { placesIn } = await openBook(
    'en',
    ['Mr Oddie died in June. Nell Garside kept the keys.', ''],
    [
      { name: 'Nell Garside', aliases: ['Nell'] },
      { name: 'Jane' },
      { name: 'Wells' },
      { name: 'Oddie', facts: [{ field: 'status', value: 'dead', chapter: 1 }] },
    ],
  )
  expect(
    await placesIn(
      "Well, June came. She missed Oddie. Oddie's coat hung there. Oddie had loved it well. The Garsides left.",
    ),
  ).toEqual({})
  expect(
    await placesIn('"Sit," said Mr. Oddie. Then Oddie poured the tea for Miss Garsdie. A shiver ran down her spine.'),
  ).toMatchObject({
    dead: [{ about: 'Oddie' }, { quote: 'Then Oddie poured the tea for Miss Garsdie' }],
    misspelt: [{ about: 'Garsdie', meant: 'Garside' }],
    stock: [{ about: 'shiver ran down her spine' }],
  })
  expect(await placesIn('Bells rang. Wels came in. She turned to Walls.')).toMatchObject({
    misspelt: [{ about: 'Wels' }, { about: 'Walls' }],
  })
})

test('a dismissed place stays dismissed through edits, checks and a split, while a new one is noted', async () => {
  const { call, ref, workId, placesIn } = await openChinese()
  await call('rules.add', { workId, kind: 'banned', text: '甲醛，乙醚' })
  const [place] = (await placesIn('屋里有甲醛。\n还有乙醚。')).banned
  await call('review.rule', { ...ref, findingId: 'local-banned', state: 'dismissed', place })
  expect((await placesIn('天黑了。\n到处是甲醛，还有乙醚。')).banned).toMatchObject([{ about: '乙醚' }])
  const { findings, state } = await call('review.check', ref)
  expect([state, findings[0].quote]).toEqual(['rejected', '还有乙醚'])
  await call('review.rule', { ...ref, findingId: findings[0].id, state: 'dismissed' })
  expect((await call('review.get', ref)).state).toBe('passed')

  const { doc } = await call('chapters.text', ref)
  const { id } = await call('structure.split', { ...ref, blockId: doc.content[1].attrs.id, title: '' })
  expect((await call('review.live', { workId, chapterId: id }))[0]).toMatchObject({
    kind: 'banned',
    state: 'dismissed',
  })
})

test('fubi check, scan and style call no model', async () => {
  const fubi = await openCli()
  const { json: work } = await fubi('call', 'works.createSample', '{"language":"zh"}', '--json')
  expect((await fubi('check', work.id, 1)).stdout).toMatch(/^note\tlength/)
  await fubi('call', 'works.update', JSON.stringify({ workId: work.id, chapterLength: 400 }))
  expect((await fubi('check', work.id, 1, '--json')).json).toEqual({ findings: [] })
  await fubi('call', 'rules.add', JSON.stringify({ workId: work.id, kind: 'banned', text: '潮簿' }))
  expect((await fubi('check', work.id, 1, '--json')).json.findings).toMatchObject([{ kind: 'banned', blocking: true }])
  expect((await fubi('scan', work.id, '--chapters', '2-3')).stdout).toMatch(/^2\tblocks\tbanned/)
  expect((await fubi('style', work.id, '--chapters', '1-3', '--json')).json.dimensions).toHaveLength(16)
  expect((await fubi('check', work.id, 99)).stderr).toContain('no position 99')
})

test("an author's own _italics_ are no markup, and a model's are, also once they are taken", async () => {
  const { call, ref, type } = await openSample({ writer: '那是*她*的船。' })
  const marked = async (subject) =>
    (await call('review.live', subject)).filter(({ kind }) => kind === 'markup').map(({ quote }) => quote)
  await type(ref, '那是 _他_ 的船，***的话，***说的。')
  expect(await marked(ref)).toEqual([])
  const draft = { ...ref, candidateId: (await call('drafts.write', ref)).id }
  expect(await marked(draft)).toEqual(['*她*'])
  await call('drafts.take', { ...draft, mode: 'replace' })
  expect(await marked(ref)).toEqual(['*她*'])
})
