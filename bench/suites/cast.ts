import { NameMatcher } from '@shared/prose/names'
import type { Bench } from '../support/bench'
import { bookFile } from '../support/books'
import type { Suite } from '../support/measure'

type Cast = { name: string; aliases?: string[] }[]

const cards = 20
const firstMeasured = 11

/** Of each chapter's mentions of characters already introduced, the share whose card was chosen from its title alone. */
export async function castCoverage(
  bench: Bench,
  workId: string,
  cast: Cast,
): Promise<Record<'fubi' | 'recent' | 'hindsight', number>> {
  const bearer = new Map(
    cast.toReversed().flatMap(({ name, aliases = [] }) => [name, ...aliases].map((each) => [each, name])),
  )
  const matcher = new NameMatcher(bearer.keys())
  const namedIn = (text: string) => matcher.find(text).flatMap(({ name }) => bearer.get(name) ?? [])
  const mostNamed = (names: string[]) => {
    const counts = new Map<string, number>()
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1)
    return [...counts.keys()].sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))
  }

  const history: string[][] = []
  const covered = { fubi: 0, recent: 0, hindsight: 0 }
  let total = 0
  for (const { id: chapterId, number, title } of await bench.call('chapters.list', { workId })) {
    if (number === null) continue
    const introduced = new Set(history.flat())
    const mentions = namedIn((await bench.call('chapters.text', { workId, chapterId })).plain)
    if (number >= firstMeasured) {
      const wanted = mentions.filter((name) => introduced.has(name))
      const hits = (choice: string[]) =>
        wanted.filter((name) => [...new Set(choice)].slice(0, cards).includes(name)).length
      const { items } = await bench.call('context.preview', { workId, chapterId, beats: title, maxEntities: cards })
      covered.fubi += hits(items.filter(({ kind }) => kind === 'entity').map(({ label }) => label))
      covered.recent += hits([...namedIn(title), ...mostNamed(history.slice(-3).flat())])
      covered.hindsight += hits(mostNamed(wanted))
      total += wanted.length
    }
    history.push(mentions)
  }
  return { fubi: covered.fubi / total, recent: covered.recent / total, hindsight: covered.hindsight / total }
}

const suite: Suite = async (bench) => {
  const [text, castFile] = [bookFile('sanguo.utf8bom.txt'), bookFile('sanguo.cast.json')]
  if (!text || !castFile)
    return [{ title: 'Cast coverage: skipped, since FUBI_BOOKS lacks the book', columns: [], rows: [] }]
  const cast = JSON.parse(castFile.toString()) as Cast
  const workId = await bench.importText('cast', text)
  await bench.call('bible.import', { workId, file: cast })
  const { fubi, recent, hindsight } = await castCoverage(bench, workId, cast)
  const columns = ['Book', 'Fubi', 'Named, then the last three chapters', 'Hindsight']
  return [
    {
      title: `Cast coverage with ${cards} cards`,
      columns,
      rows: [['三国演义', ...[fubi, recent, hindsight].map((share) => share.toFixed(3))]],
    },
  ]
}
export default suite
