import { sql } from 'kysely'
import { found } from '@shared/errors'
import { sum } from '@shared/sum'
import { openLibrary } from '../../src-main/store/library'
import type { Store } from '../../src-main/store/store'
import { versionDocs } from '../../src-main/story/manuscript/versions'
import type { Bench } from '../support/bench'
import { chapterTexts, leadName, textSource } from '../support/books'
import { medianTimes, ms, sizeCells, sizeColumns, time, type Suite, type Table } from '../support/measure'
import { Sitting } from '../support/sitting'

const removalsPerChapter = 60
const kilobytes = (bytes: number) => `${(bytes / 1024).toFixed(0)} KB`

const inStore = <T>(bench: Bench, use: (store: Store) => Promise<T>): Promise<T> =>
  bench.lend(async () => {
    const library = await openLibrary({ folder: bench.folder })
    return use(library.store).finally(() => library.close())
  })

/** All the rows that History has of a chapter, uncompressed; and its versions alone, were each stored whole. */
async function sizeOf(store: Store, chapterId: string) {
  const { rows } = await sql<{ bytes: number }>`
    SELECT sum(octet_length(spelt))::int AS bytes FROM (
      SELECT v::text AS spelt FROM versions v WHERE chapter_id = ${chapterId}
      UNION ALL SELECT r::text FROM removals r WHERE chapter_id = ${chapterId}
      UNION ALL SELECT a::text FROM attributions a JOIN versions v ON v.id = version_id WHERE chapter_id = ${chapterId}
    ) kept`.execute(store.db)
  const versions = await store.db.selectFrom('versions').select('id').where('chapterId', '=', chapterId).execute()
  const docs = await versionDocs(
    store,
    versions.map(({ id }) => id),
  )
  return {
    stored: rows[0]?.bytes ?? 0,
    whole: sum(Array.from(docs.values(), (doc) => Buffer.byteLength(JSON.stringify(doc)))),
  }
}

async function growth(bench: Bench): Promise<Table> {
  const { call } = bench
  const { id: workId } = await call('works.create', { title: 'typed', language: 'zh' })
  const ref = { workId, chapterId: found((await call('chapters.list', { workId }))[0], 'chapter').id }
  const sitting = new Sitting(
    call,
    ref,
    chapterTexts(10)
      .flatMap((text) => text.split('\n'))
      .values(),
  )
  const rows = []
  for (const hours of [1, 2, 4]) {
    await sitting.until(hours * 3_600_000)
    const versions = await call('versions.list', ref)
    const first = { ...ref, versionId: found(versions.at(-1), 'version').id }
    const [reading = NaN] = await medianTimes([first], () => call('versions.text', first), 5)
    const { stored, whole } = await inStore(bench, (store) => sizeOf(store, ref.chapterId))
    const perCharacter = (stored / sitting.typed).toFixed(0)
    rows.push([
      hours,
      sitting.typed,
      sitting.saves,
      versions.length,
      kilobytes(stored),
      perCharacter,
      kilobytes(whole),
      ms(reading),
    ])
  }
  return {
    title: `The history of a chapter as it is typed, from ${textSource}`,
    columns: [
      'Hours',
      'Characters typed',
      'Saves',
      'Versions',
      'Stored',
      'Bytes a character',
      'Each version whole',
      'Reading the oldest',
    ],
    rows,
  }
}

/** Gives each chapter as many removed passages as an hour or two of typing does: stretches of its text, reworded. */
const addRemovals = ({ db }: Store) =>
  sql`
    INSERT INTO removals (id, work_id, chapter_id, part, passages, removed_at)
    SELECT 'bench' || chapter_id || n, work_id, chapter_id, 'text',
      json_build_array(json_build_object('text', substr(plain, n * 50, 28) || '云云。', 'from', 0, 'copies', 0)),
      now() - interval '1 day' * dense_rank() OVER (ORDER BY chapter_id DESC) + interval '1 minute' * n
    FROM (SELECT work_id, chapter_id, plain || '' AS plain FROM chapter_texts OFFSET 0) texts,
      generate_series(1, ${removalsPerChapter}::int) n;`.execute(db)

async function searching(bench: Bench): Promise<Table> {
  const { call } = bench
  const works = (await bench.works()).map(({ workId, chapterId }) => ({ workId, chapterId }))
  const search = (text: string) => (work: (typeof works)[number]) =>
    call('history.search', { workId: work.workId, text })
  const once = async (text: string) => {
    const times = []
    for (const work of works) times.push(await time(() => search(text)(work)))
    return sizeCells(times)
  }
  await inStore(bench, ({ db }) => db.updateTable('versions').set({ compared: false }).execute())
  const rows = [['The first ever, with one version of format 1 in each chapter', ...(await once(leadName))]]
  await inStore(bench, addRemovals)
  rows.push(['The first after a start', ...(await once(leadName))])
  for (const text of ['，', leadName, '赤壁', '并无此句', 'Lantern'])
    rows.push([text, ...sizeCells(await medianTimes(works, search(text), 7))])
  await inStore(bench, ({ db }) => db.deleteFrom('removals').where('id', 'like', 'bench%').execute())
  return {
    title: `Searching History, with ${removalsPerChapter} removed passages a chapter`,
    columns: ['Search', ...sizeColumns],
    rows,
  }
}

const suite: Suite = async (bench) => [await searching(bench), await growth(bench)]
export default suite
