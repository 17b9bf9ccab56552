import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'
import { answers, paragraphs } from '@tests/support/fourth-chapter'

async function openBook(script) {
  const fubi = await openSample(script)
  const { call, workId } = fubi
  const hero = (await call('bible.entries', { workId, search: '顾禾' })).find(({ name }) => name === '顾禾')
  return {
    ...fubi,
    hero: hero.id,
    titles: async () =>
      (await call('chapters.list', { workId })).map(({ number, title }) => `${number ?? ''}${title}`).join(' '),
    windows: async () =>
      (await call('threads.board', { workId })).map(({ due }) => `${due.from.position}-${due.to.position}`),
    facts: async () =>
      (await call('bible.state', { workId, subject: hero.id })).log
        .filter(({ field }) => field !== '铜钱')
        .map(({ text, position }) => `${position} ${text}`)
        .slice(3),
    names: async () => (await call('bible.entries', { workId })).map(({ name }) => name),
    async accept(commandId = 'c') {
      const { id: candidateId } = await call('drafts.write', fubi.ref)
      return call('review.accept', { ...fubi.ref, candidateId, commandId, anyway: true })
    },
  }
}

test('a prologue changes no number, and memory, beats and windows follow their chapters', async () => {
  const { call, workId, ref, titles, windows, facts } = await openBook()
  const before = (await call('context.preview', ref)).prompt
  await call('structure.insert', { workId, position: 1, title: '楔子', kind: 'prologue' })
  expect([await titles(), await windows()]).toEqual([
    '楔子 1空棚 2塘差 3哑铃 4十二座坟',
    ['11-13', '5-6', '4-5', '7-9'],
  ])
  expect((await facts())[0]).toBe('2 潮簿')
  expect((await call('context.preview', ref)).prompt).toBe(before)
  await expect(call('structure.insert', { workId, position: 7 })).rejects.toMatchObject({ code: 'invalid_input' })
})

test('a move lists what it put out of order', async () => {
  const { call, refs, titles } = await openBook()
  const { outOfOrder } = await call('structure.move', { ...refs[2], position: 1 })
  expect(await titles()).toBe('1哑铃 2空棚 3塘差 4十二座坟')
  expect(outOfOrder.map(({ text }) => text)).toEqual([
    'F-003 无舌铜铃的来历：是十九年前死难塘工的陪葬。',
    '顾禾 · 铜钱：-3文',
  ])
  // The sample's own slip is back in its place.
  expect((await call('structure.move', { ...refs[2], position: 3 })).outOfOrder).toMatchObject([
    { text: '顾禾 · 铜钱：-3文' },
  ])
})

test('a split sends quoted memory with its block and the rest to the later half; a merge joins them again', async () => {
  const { call, workId, refs, facts, titles, windows } = await openBook()
  const { doc, plain } = await call('chapters.text', refs[1])
  const original = await facts()
  const [{ id: threadId }] = await call('threads.board', { workId })
  await call('threads.step', { ...refs[1], threadId, kind: 'touched' })
  await expect(call('structure.split', { ...refs[1], blockId: doc.content[0].attrs.id })).rejects.toMatchObject({
    code: 'invalid_input',
  })
  await call('structure.split', { ...refs[1], blockId: doc.content.at(-1).attrs.id, title: '铃' })
  expect(await titles()).toBe('1空棚 2塘差 3铃 4哑铃 5十二座坟')
  expect((await facts()).slice(1, 3)).toEqual(['2 右掌刀伤，不能握物', '3 无舌铜铃'])
  expect((await call('threads.board', { workId }))[0].steps.map(({ at }) => at.position)).toEqual([2, 3])
  expect(await call('memory.flagged', { workId })).toMatchObject([{ kind: 'digests', state: 'stale', position: 2 }])

  await call('structure.merge', refs[1])
  expect([(await call('chapters.text', refs[1])).plain, await facts(), await windows()]).toEqual([
    plain,
    original,
    ['10-12', '4-5', '3-4', '6-8'],
  ])
  await call('structure.merge', refs[0])
  expect(await call('plans.get', refs[0])).toMatchObject({ beats: expect.stringMatching(/送饭.*\n.*收潮簿/) })
})

test('the trash tells a chapter by its first words, or else by its beats', async () => {
  const { call, workId, refs } = await openBook()
  for (const ref of [refs[3], refs[2]]) await call('structure.delete', ref)
  const openings = (await call('structure.trash', { workId })).map(({ opening }) => opening.slice(0, 4))
  expect(openings.sort()).toEqual(['阿苇婆在', '顾禾夜探'])
})

test('a merge joins digests, and keeps the order of facts that have no quote', async () => {
  const { call, workId, refs, hero } = await openBook()
  await call('facts.record', {
    workId,
    subject: hero,
    field: 'location',
    value: '棚里',
    since: refs[1].chapterId,
    quote: '第三天',
  })
  await call('facts.record', { workId, subject: hero, field: 'location', value: '塘下', since: refs[0].chapterId })
  await call('structure.merge', refs[0])
  expect(await call('digests.get', refs[0])).toMatchObject({
    state: 'intact',
    text: expect.stringMatching(/送饭[^]*蒙混/),
  })
  expect((await call('context.preview', { workId })).prompt).toContain('所在：棚里')
  const { plain } = await call('chapters.text', refs[0])
  await call('chapters.setText', { ...refs[0], text: plain.split('\n').slice(3).join('\n') })
  expect((await call('context.preview', { workId })).prompt).toContain('所在：棚里')
})

test('a deleted chapter takes its memory to the trash, and brings it back', async () => {
  const { call, workId, refs, ref, titles, windows, names, facts, type } = await openBook()
  await type(ref, '裴照来了。')
  const all = async () => [
    await titles(),
    await windows(),
    await names(),
    await facts(),
    (await call('context.preview', { workId })).prompt,
  ]
  const before = await all()
  for (const gone of [refs[2], refs[1]]) await call('structure.delete', gone)
  expect([await titles(), await facts()]).toEqual(['1空棚 2十二座坟', ['1 潮簿']])
  expect([(await names()).includes('裴照'), (await names()).includes('阿苇婆')]).toEqual([true, false])
  await expect(type(refs[1], '改')).rejects.toMatchObject({ code: 'not_found' })
  for (const { id } of await call('structure.trash', { workId }))
    await call('structure.restore', { workId, chapterId: id })
  expect(await all()).toEqual(before)
})

test('undoing an accept takes back text and memory, shows later edits first, and leaves later work', async () => {
  const { call, workId, ref, names, type, accept } = await openBook(answers)
  await type(ref, '原来的草稿。')
  const { decisionId } = await accept()
  await call('chapters.setText', { ...ref, text: [...paragraphs.with(0, '改过的开头。'), '后来添的一段。'].join('\n') })
  const later = { workId, chapterId: (await call('chapters.create', { workId })).id }
  await type(later, '陈九又来了。')

  const preview = await call('accepts.preview', ref)
  expect(preview).toMatchObject({
    decisionId,
    text: { accepted: paragraphs.join('\n'), now: expect.stringMatching(/^改过的开头/) },
    kept: [{ text: '陈九' }],
  })
  expect(preview.retracted.map(({ text }) => text)).toContain('F-005 半个红指印')
  await call('accepts.undo', { workId, decisionId })
  expect((await call('chapters.text', ref)).plain).toBe('原来的草稿。\n后来添的一段。')
  expect((await call('chapters.list', { workId }))[3].status).toBe('writing')
  expect(await names()).toContain('陈九')
  expect((await call('context.preview', later)).prompt).not.toMatch(/红指印|塘后坟地|夜探塘工的坟/)
  const [, replaced] = await call('versions.list', ref)
  expect(await call('versions.text', { ...ref, versionId: replaced.id })).toContain('改过的开头')
  await expect(call('accepts.undo', { workId, decisionId })).rejects.toMatchObject({ code: 'already_decided' })
})

test("undoing the accept of the author's own text keeps the text, and accepting again costs nothing", async () => {
  const { call, workId, ref, type, provider, names } = await openBook(answers)
  await type(ref, paragraphs.join('\n'))
  const { decisionId } = await call('review.accept', { ...ref, commandId: 'a', anyway: true })
  await call('accepts.undo', { workId, decisionId })
  expect([(await call('chapters.text', ref)).plain, (await names()).includes('陈九')]).toEqual([
    paragraphs.join('\n'),
    false,
  ])
  const asked = provider.requests.length
  await call('review.accept', { ...ref, commandId: 'b' })
  expect([provider.requests.length, (await names()).includes('陈九')]).toEqual([asked, true])
})

test('the inbox holds what accept left undecided; a contradiction shows both sides; confirming is all or nothing', async () => {
  const fact = (entity, field, value, quote) => ({ entity, field, value, quote, ended: false })
  const extractor = {
    ...{ digest: '摘要。', entities: [] },
    facts: [
      fact('罗三更', 'status', 'alive', '第七座的土是新的'),
      fact('顾禾', 'speech', '滔滔不绝', '顾禾没有接'),
      fact('', 'goal', '查清指印', '半个红指印'),
      fact('顾禾', 'secret', '编的', '顾禾没有接'),
    ],
    relations: [
      { from: '陈九', to: '裴照', type: '随从', quote: '身边站着一个', ended: false },
      { from: '顾禾', to: '师父', type: '师徒', quote: '顾禾没有接', ended: false },
    ],
    events: [{ title: '缺页现身', quote: '正是潮簿缺的那一页', entities: ['裴照'], time: '夜里', consequence: '' }],
  }
  const { call, workId, ref, accept } = await openBook({ ...answers, extractor })
  await accept()
  const { prompt } = await call('context.preview', { workId })
  for (const remembered of ['陈九 → 裴照（随从）', '目标：查清指印']) expect(prompt).toContain(remembered)
  expect((await call('events.list', { workId })).events.at(-1)).toMatchObject({
    title: '缺页现身',
    position: 4,
    values: { time: '夜里' },
  })

  const inbox = await call('proposals.inbox', { workId })
  expect(inbox).toMatchObject([
    {
      risk: 'high',
      ticked: false,
      change: { text: '在世', before: { text: '下落不明', quote: expect.stringContaining('不会不带尺') } },
    },
    { risk: 'high', change: { field: 'speech' } },
  ])
  await call('chapters.setText', { ...ref, text: paragraphs.join('\n').replace('顾禾没有接。', '') })
  const proposalIds = inbox.map(({ id }) => id)
  await expect(call('proposals.confirm', { ...ref, proposalIds })).rejects.toMatchObject({ code: 'quote_missing' })
  expect((await call('proposals.inbox', { workId })).map(({ stale }) => stale)).toEqual([false, true])
  await call('proposals.confirm', { ...ref, proposalIds: [proposalIds[0]] })
  await call('proposals.decline', { ...ref, proposalIds: [proposalIds[1]] })
  expect(await call('proposals.inbox', { workId })).toEqual([])
  const archived = (await call('proposals.archive', { workId })).filter(({ id }) => proposalIds.includes(id))
  expect(archived.map(({ state }) => state)).toEqual(['declined', 'confirmed'])
})

test("a merge brings along the next chapter's drafts but not its versions, and leaves nothing in the trash", async () => {
  const { call, workId, ref, refs, type } = await openBook(answers)
  await type(ref, '第四章的旧稿。')
  await call('drafts.write', ref)
  await call('structure.merge', refs[2])
  expect(await call('candidates.list', refs[2])).toMatchObject([{ state: 'draft', position: 3 }])
  expect((await call('versions.list', refs[2])).map(({ reason }) => reason)).toEqual(['merge', 'import'])
  expect(await call('structure.trash', { workId })).toEqual([])
  await expect(call('structure.restore', ref)).rejects.toMatchObject({ code: 'not_found' })
})

test("the author's rulings hold for the chapter being written, and outlive the chapter that they are stamped on", async () => {
  const { call, workId, ref, refs, hero, type } = await openBook()
  const extra = { workId, chapterId: (await call('structure.insert', { workId, position: 5, kind: 'extra' })).id }
  await type(extra, '番外。')
  await call('review.accept', { ...extra, commandId: 'c' })
  const { factId } = (await call('bible.state', { workId, subject: hero })).fields.find(({ field }) => field === 'body')
    .values[0]
  await call('facts.change', { workId, factId, value: '左掌刀伤', when: 'from_now_on' })
  await call('threads.step', { ...ref, threadId: (await call('threads.board', { workId }))[1].id, kind: 'abandoned' })
  const told = async () => (await call('context.preview', ref)).prompt.match(/身体：.{4}|F-00[12] /g)
  expect(await told()).toEqual(['身体：左掌刀伤', 'F-001 '])
  await call('structure.delete', refs[2])
  // The thread's planting goes, but a later chapter has touched it.
  await call('structure.delete', refs[0])
  expect(await told()).toEqual(['身体：左掌刀伤', 'F-001 '])
})

test('undo does not double text that is already back, and takes a corrected fact with it', async () => {
  const { call, workId, ref, hero, type, accept } = await openBook(answers)
  await type(ref, '原来的草稿。')
  const { decisionId } = await accept()
  const { factId } = (await call('bible.state', { workId, subject: hero })).fields.find(
    ({ field }) => field === 'location',
  ).values[0]
  await call('facts.change', { workId, factId, value: '乱葬岗' })
  await call('versions.restore', { ...ref, versionId: (await call('versions.list', ref)).at(-1).id })
  await call('accepts.undo', { workId, decisionId })
  expect((await call('chapters.text', ref)).plain).toBe('原来的草稿。')
  expect((await call('context.preview', { workId })).prompt).not.toContain('乱葬岗')
})

test('reading a chapter again mends its stale thread and facts, and does not double them', async () => {
  const { call, workId, ref, provider, accept } = await openBook(answers)
  await accept()
  const reworded = paragraphs.join('\n').replace('她看见纸背上按着', '纸背露出').replace('他从袖子里抽出', '他取出')
  await call('chapters.setText', { ...ref, text: reworded })
  provider.script.threads = { steps: [], planted: [{ ...answers.threads.planted[0], quote: '纸背露出半个红指印' }] }
  provider.script.extractor = {
    ...answers.extractor,
    facts: [{ ...answers.extractor.facts[0], quote: '他取出一张纸' }],
  }
  await call('review.accept', { ...ref, commandId: 'd', anyway: true })
  expect(await call('threads.board', { workId })).toHaveLength(5)
  expect(await call('memory.flagged', { workId })).toMatchObject([{ kind: 'threadSteps', state: 'check' }])
})

test('a proposal that memory has come to contradict since the check is no longer ticked', async () => {
  const looks = { entity: '顾禾', field: 'appearance', value: '黑发', quote: '顾禾没有接', ended: false }
  const { call, workId, ref, hero, type } = await openBook({
    ...answers,
    extractor: { ...answers.extractor, facts: [looks] },
  })
  await type(ref, paragraphs.join('\n'))
  await call('review.check', ref)
  await call('facts.record', { workId, subject: hero, field: 'appearance', value: '白发' })
  await call('review.accept', { ...ref, commandId: 'c', anyway: true })
  expect(await call('proposals.inbox', { workId })).toMatchObject([
    { risk: 'high', change: { before: { text: '白发' } } },
  ])
})
