import { join } from 'node:path'
import { groupBy } from '@shared/group-by'
import { againstTruth, type Verdict } from '../support/against-truth'
import type { Bench } from '../support/bench'
import type { Suite, Table } from '../support/measure'
import { serials } from '../support/serials'
import { finish } from '../support/tours/visit'

// FUBI_READER is the address of an OpenAI-compatible model that understands text. FUBI_SERIAL takes only that serial,
// and FUBI_KEEP names a folder for a backup of each work as it was read.

/** Reads a whole work, and confirms all that is proposed. */
async function read({ call }: Bench, workId: string): Promise<void> {
  await finish(call, await call('parse.start', { workId }))
  await call('proposals.confirmLowRisk', { workId })
  const grave = await call('proposals.inbox', { workId, chapters: 1000 })
  for (const [chapterId, own] of groupBy(grave, (each) => each.chapterId))
    await call('proposals.confirm', { workId, chapterId, proposalIds: own.map(({ id }) => id) })
}

function share(verdicts: readonly Verdict[]): string {
  const right = verdicts.filter((each) => each.right).length
  return `${Math.round((100 * right) / verdicts.length)}% of ${verdicts.length}`
}

/** The first of each run of equal misses. */
const missesIn = (verdicts: readonly Verdict[]) =>
  verdicts.filter(({ right, about, wanted, held }, at) => {
    const before = verdicts[at - 1]
    return !right && !(before?.about === about && before.wanted === wanted && before.held === held)
  })

const suite: Suite = async (bench) => {
  const url = process.env.FUBI_READER
  if (!url) return [{ title: 'Reading a serial: skipped, since FUBI_READER names no model', columns: [], rows: [] }]
  const { call } = bench
  for (const { id: providerId } of (await call('providers.list', {})).providers)
    await call('providers.remove', { providerId })
  await call('providers.add', {
    name: 'Reader',
    protocol: 'openai',
    url,
    model: process.env.FUBI_READER_MODEL ?? 'reader',
  })

  const tables: Table[] = []
  for (const { name, text, truth } of serials.filter(({ name }) => name === (process.env.FUBI_SERIAL ?? name))) {
    const workId = await bench.importText(name, text)
    await read(bench, workId)
    if (process.env.FUBI_KEEP)
      await call('backups.create', { workId, file: join(process.env.FUBI_KEEP, `${name}.zip`) })
    const { verdicts, doubled } = await againstTruth(call, workId, truth)
    const tallies = (await call('serial.attention', { workId })).filter(({ kind }) => kind === 'tally').length
    const all = Object.entries(verdicts)
    tables.push(
      {
        title: `Memory of ${name}, against its truth`,
        columns: [...all.map(([kind]) => kind), 'doubled people', 'chapters with a tally'],
        rows: [[...all.map(([, own]) => share(own)), doubled.join(', ') || 'none', tallies]],
      },
      {
        title: `What it has wrong`,
        columns: ['Of', 'From chapter', 'True', 'Held'],
        rows: all.flatMap(([, own]) =>
          missesIn(own).map(({ about, position, wanted, held }) => [about, position, String(wanted), String(held)]),
        ),
      },
    )
  }
  return tables
}

export default suite
