import fc from 'fast-check'
import { expect, test } from 'vitest'
import { base64, openTestApp } from '@tests/support/app'

/** A book whose chapters are titled a, b, c…, in the volumes 甲, 乙 and 丙 of three each. */
async function openBook(fubi) {
  const call = (method, input) => fubi.call(method, { workId, ...input })
  const text = [...'abcdefghi']
    .map((title, at) => `第${at + 1}章 ${title}\n${title}的上半。\n${title}的下半。`)
    .join('\n')
  const workId = (await fubi.call('import.text', { fileName: '书.txt', base64: base64(text) })).work.id
  const list = () => call('chapters.list')
  const ids = Object.fromEntries((await list()).map(({ id, title }) => [title, id]))
  for (const [title, first] of ['甲a', '乙d', '丙g'])
    ids[title] = (await call('volumes.start', { chapterId: ids[first], title })).id
  return {
    ...{ call, list, ids },
    each: async (method, titles) => {
      for (const title of titles) await call(method, { chapterId: ids[title] })
    },
    shape: async () =>
      (await list())
        .map(({ title, volume }, at, all) => (volume === all[at - 1]?.volume ? title : ` ${volume}${title}`))
        .join('')
        .trim(),
  }
}

test('a chapter comes back into its volume, wherever that has been moved', async () => {
  const { call, ids, each, shape } = await openBook(await openTestApp())
  await each('structure.delete', 'b')
  await call('volumes.move', { volumeId: ids.甲, position: 7 })
  await each('structure.restore', 'b')
  expect(await shape()).toBe('乙def 丙ghi 甲abc')
})

test('neighbours that come back are not parted by a newer chapter', async () => {
  const { call, each, shape } = await openBook(await openTestApp())
  await each('structure.delete', 'hide')
  await call('chapters.create', { title: 'x' })
  await call('structure.insert', { position: 4, title: 'y' })
  await each('structure.restore', 'hdie')
  expect(await shape()).toBe('甲abc 乙deyf 丙ghix')
})

test('a volume that was wholly in the trash comes back whole, outside the one that grew over its place', async () => {
  const { call, each, shape } = await openBook(await openTestApp())
  await each('structure.delete', 'ghi')
  await call('chapters.create', { title: 'x' })
  await each('structure.restore', 'gih')
  expect(await shape()).toBe('甲abc 乙defx 丙ghi')
})

const kinds = ['delete', 'delete', 'delete', 'restore', 'create', 'insert', 'move', 'moveVolume', 'dissolve', 'split']
const steps = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(30), fc.nat(30)), {
  minLength: 8,
  maxLength: 20,
  size: 'max',
})

test('whatever is moved meanwhile, chapters come back to their volumes, and in order with all that stayed', async () => {
  const fubi = await openTestApp()
  async function holds(history) {
    const { call, list } = await openBook(fubi)
    const first = await list()
    const volumeOf = new Map(first.map(({ id, volumeId }) => [id, volumeId]))
    const moved = new Set()
    for (const [kind, at, other] of history) {
      const chapters = await list()
      const { id: chapterId, volumeId, position: from } = chapters[at % chapters.length]
      const position = (other % chapters.length) + 1
      const acts = {
        delete: () => call('structure.delete', { chapterId }),
        async restore() {
          const trash = await call('structure.trash')
          if (trash[0]) await call('structure.restore', { chapterId: trash[other % trash.length].id })
        },
        create: () => call('chapters.create'),
        insert: () => call('structure.insert', { position }),
        move: () =>
          call('structure.move', { chapterId, position }).then(() => position === from || moved.add(chapterId)),
        moveVolume: () => volumeId && call('volumes.move', { volumeId, position }),
        async dissolve() {
          if (!volumeId) return
          await call('volumes.dissolve', { volumeId })
          const heir = (await list()).find(({ id }) => id === chapterId).volumeId
          for (const [id, was] of volumeOf) if (was === volumeId) volumeOf.set(id, heir)
        },
        async split() {
          const { doc } = await call('chapters.text', { chapterId })
          await call('structure.split', { chapterId, blockId: doc.content.at(-1).attrs.id })
        },
      }
      await Promise.resolve(acts[kind]()).catch((error) => expect(error.code).toBe('invalid_input'))
    }
    const trash = await call('structure.trash')
    for (const { id } of history.length % 2 ? trash : trash.toReversed())
      await call('structure.restore', { chapterId: id })

    const all = await list()
    const stayed = all.filter(({ id }) => volumeOf.has(id) && !moved.has(id))
    expect(stayed.map(({ volumeId }) => volumeId)).toEqual(stayed.map(({ id }) => volumeOf.get(id)))
    for (const own of ['abc', 'def', 'ghi']) {
      const titles = stayed.map(({ title }) => title).filter((title) => own.includes(title))
      expect(titles).toEqual(titles.toSorted())
    }
    const starts = all.filter(({ volumeId }, at) => volumeId && volumeId !== all[at - 1]?.volumeId)
    expect(new Set(starts.map(({ volumeId }) => volumeId)).size).toBe(starts.length)
  }
  const [seed, numRuns] = [Number(process.env.FUBI_SEED ?? 15), Number(process.env.FUBI_RUNS ?? 25)]
  await fc.assert(fc.asyncProperty(steps, holds), { seed, numRuns, endOnFailure: true })
}, 300_000)
