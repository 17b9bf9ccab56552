import { monitorEventLoopDelay } from 'node:perf_hooks'
import type { FoundName } from '@shared/contract/catch-up'
import { asTextFile, bookFile, chapterTexts } from '../support/books'
import { promptOf, startInstantProvider, type ChatRequest } from '../support/instant-provider'
import { medianTimes, ms, sizeCells, sizeColumns, time, type Suite } from '../support/measure'
import type { Bench } from '../support/bench'

const cast = JSON.parse(bookFile('sanguo.cast.json')?.toString() ?? '[]') as { name: string; aliases?: string[] }[]
const fields = ['location', 'rank', 'possessions', 'goal']

/** About a dozen findings, each about someone whom the chapter names. */
function reading(request: ChatRequest): string {
  const text = promptOf(request).split('<material title="正文">').at(-1)?.split('</material>')[0] ?? ''
  const named = cast.filter(({ name }) => text.includes(name)).slice(0, 8)
  const quoteAt = (name: string) => text.slice(text.indexOf(name)).split('\n', 1).join('').slice(0, 16)
  return JSON.stringify({
    digest: text.slice(1, 150),
    entities: named.map(({ name }) => ({ name, type: 'character', quote: quoteAt(name), description: quoteAt(name) })),
    facts: named.map(({ name }, at) => ({
      entity: name,
      field: fields[at % 4],
      value: quoteAt(name),
      quote: quoteAt(name),
      ended: false,
    })),
    events: named
      .slice(0, 1)
      .map(({ name }) => ({ title: quoteAt(name), quote: quoteAt(name), entities: [name], time: '', consequence: '' })),
  })
}

async function nameShares(bench: Bench, book: Buffer): Promise<(string | number)[][]> {
  const found = await bench.call('catchUp.names', { workId: await bench.importText('names', book) })
  const known = new Set(cast.flatMap(({ name, aliases = [] }) => [name, ...aliases]))
  const row = (label: string, names: FoundName[]) => [
    label,
    names.length,
    names.filter(({ name }) => known.has(name)).length,
  ]
  const people = found.filter(({ type }) => type === 'character')
  return [
    row(
      'Ticked',
      people.filter(({ sure }) => sure),
    ),
    row(
      'Unticked',
      people.filter(({ sure }) => !sure),
    ),
  ]
}

const suite: Suite = async (bench) => {
  const provider = await startInstantProvider(reading)
  const { id: providerId } = await bench.call('providers.add', {
    name: 'parse',
    protocol: 'openai',
    url: provider.url,
    model: 'instant',
  })
  const works: { workId: string }[] = []
  for (const count of [300, 3000])
    works.push({ workId: await bench.importText('parsed', asTextFile(chapterTexts(count))) })

  const rows: string[][] = []
  async function row(label: string, work: (ref: { workId: string }) => Promise<unknown>, rounds = 0): Promise<void> {
    const delays = monitorEventLoopDelay({ resolution: 5 })
    delays.enable()
    const times = rounds > 0 ? await medianTimes(works, work, rounds) : []
    for (const ref of rounds > 0 ? [] : works) times.push(await time(() => work(ref)))
    delays.disable()
    rows.push([label, ...sizeCells(times), ms(delays.max / 1e6)])
  }
  await row('Suggest names', (ref) => bench.call('catchUp.names', ref))
  await row('Price the whole book', (ref) => bench.call('parse.quote', ref), 3)
  await row('Read the whole book', async (ref) => bench.call('jobs.wait', await bench.call('parse.start', ref)))
  const waiting = await bench.call('proposals.waiting', works.at(-1) ?? { workId: '' })
  await row(
    'Open the inbox',
    (ref) => Promise.all([bench.call('proposals.waiting', ref), bench.call('proposals.inbox', ref)]),
    5,
  )
  await row('Where things stand', (ref) => bench.call('catchUp.standing', ref), 5)
  await row('Confirm all of low risk', (ref) => bench.call('proposals.confirmLowRisk', ref))
  await bench.call('providers.remove', { providerId })
  provider.close()

  const title = `Reading a book: ${(provider.served.length / 3300).toFixed(2)} calls a chapter, ${waiting.low} proposals at 3,000`
  const sanguo = bookFile('sanguo.utf8bom.txt')
  return [
    { title, columns: ['Work', ...sizeColumns, 'Longest stall'], rows },
    ...(sanguo
      ? [
          {
            title: 'People suggested in 三国演义',
            columns: ['', 'Suggested', 'In its cast list'],
            rows: await nameShares(bench, sanguo),
          },
        ]
      : []),
  ]
}
export default suite
