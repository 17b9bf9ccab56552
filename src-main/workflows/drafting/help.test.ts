import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

const text = '门开了。\n他抬起左手，推开窗，外面下着雨。\n灯灭了。'

async function openText(writer) {
  const fubi = await openSample({ writer })
  const { call, ref } = fubi
  await fubi.type(ref, text)
  const ids = (await call('chapters.text', ref)).doc.content.map(({ attrs }) => attrs.id)
  const point = (block, offset) => ({ blockId: ids[block], offset })
  return {
    ...fubi,
    ids,
    range: (from, to = from) => ({ from: point(...from), to: point(...to) }),
    ask: async (action, passage, instruction) => (await call('help.ask', { ...ref, action, passage, instruction }))[0],
    take: ({ id }, skip) => call('help.take', { ...ref, candidateId: id, skip }),
    plain: async () => (await call('chapters.text', ref)).plain,
  }
}

test('a suggestion changes nothing until it is taken, follows other edits, and can be taken in part', async () => {
  const { call, ref, ask, take, plain, range, provider, sql } = await openText('他抬起右手，推开窗，外面下着雪。')
  const suggestion = await ask('polish', range([1, 3]))
  expect(provider.requests[0].prompt).toMatch(/"上文">\n门开了。[^]*"选中的文字">\n他抬起左手[^]*"下文">\n灯灭了。/)
  expect(suggestion.changes).toHaveLength(2)
  expect(await plain()).toBe(text)

  await call('chapters.setText', { ...ref, text: `新的开头。\n${text}` })
  expect(await call('help.list', ref)).toMatchObject([{ passageChanged: false, blockIds: suggestion.blockIds }])
  await take(suggestion, [0])
  expect(await plain()).toBe(`新的开头。\n${text.replace('雨', '雪')}`)
  const [share] = await sql(`SELECT candidate_id, length FROM attributions WHERE origin = 'generated'`)
  expect(share.candidate_id).toBe(suggestion.id)
  expect(share.length).toBeLessThan(4)
  expect(await call('help.list', ref)).toEqual([])
  expect(await call('review.get', ref)).toBe(null)
  await expect(take(suggestion)).rejects.toMatchObject({ code: 'already_decided' })
})

test('one whose own passage changed says so and cannot be taken, until the passage is put back', async () => {
  const { call, ref, ask, take, plain, range, type, ids } = await openText('举起刀')
  const suggestion = await ask('instruct', range([1, 1], [1, 5]), '换成刀')
  await type(ref, text.replace('左手', '两手'))
  expect(await call('help.list', ref)).toMatchObject([{ passageChanged: true, blockIds: [ids[1]] }])
  await expect(take(suggestion)).rejects.toMatchObject({ code: 'passage_changed' })
  await type(ref, text)
  await take(suggestion)
  expect(await plain()).toBe(text.replace('抬起左手', '举起刀'))
})

test('a continuation joins a sentence or follows a paragraph, repeats nothing, and leaves a note where it is', async () => {
  const { call, ref, ask, take, plain, range } = await openText(['他抬起左手，擦了擦汗，', '屋里黑了。\n没人说话。'])
  const { doc, revision } = await call('chapters.text', ref)
  doc.content[0].attrs.role = 'note'
  await call('chapters.save', { ...ref, baseRevision: revision, doc })
  const [inside, after] = [await ask('continue', range([1, 6])), await ask('continue', range([2, 4]))]
  await take(inside)
  await take(after)
  expect(await plain()).toBe('他抬起左手，擦了擦汗，推开窗，外面下着雨。\n灯灭了。\n屋里黑了。\n没人说话。')
  const { content } = (await call('chapters.text', ref)).doc
  expect(content.map(({ attrs }) => attrs.role)).toEqual(['note', undefined, undefined, undefined, undefined])
})

test('paragraphs apart get a suggestion each; they follow a split and a merge, and expire after a week', async () => {
  const { call, ref, ids, sql, workId } = await openText('改过。')
  const made = await call('help.ask', { ...ref, action: 'rewrite', passage: { blockIds: [ids[0], ids[2]] } })
  const passages = async (at) => (await call('help.list', at)).map(({ passage }) => passage)
  const { id: laterId } = await call('structure.split', { ...ref, blockId: ids[1] })
  expect([await passages(ref), await passages({ workId, chapterId: laterId })]).toEqual([['门开了。'], ['灯灭了。']])
  await call('structure.merge', ref)
  await call('review.accept', { ...ref, commandId: 'c', offline: true })
  expect(await passages(ref)).toEqual(['门开了。', '灯灭了。'])

  await sql(`UPDATE candidates SET created_at = now() - interval '8 days' WHERE id = $1`, [made[0].id])
  expect(await passages(ref)).toEqual(['灯灭了。'])
  expect((await call('candidates.list', { ...ref, source: 'anchored' }))[0]).toMatchObject({
    state: 'expired',
    text: '改过。',
  })
})

test('help is refused where there is no prose, and a suggestion is never a whole chapter', async () => {
  const { call, ref, ask, range, provider } = await openText('改过。')
  await expect(ask('rewrite', { quote: '没有这句话' })).rejects.toMatchObject({ code: 'no_passage' })
  await expect(ask('continue', range([0, 0]))).rejects.toMatchObject({ code: 'no_passage' })
  await expect(ask('instruct', range([0, 0]))).rejects.toMatchObject({ code: 'invalid_input' })
  expect(provider.requests).toEqual([])
  const target = { ...ref, candidateId: (await ask('rewrite', { quote: '灯灭了' })).id }
  for (const method of ['drafts.take', 'drafts.expand', 'drafts.continue', 'review.check'])
    await expect(call(method, target)).rejects.toMatchObject({ code: 'invalid_input' })
})
