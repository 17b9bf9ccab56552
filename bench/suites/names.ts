import { NameMatcher } from '@shared/prose/names'
import { bookFile } from '../support/books'
import type { Suite } from '../support/measure'
import { namesOf, serials } from '../support/serials'

/** Those who are named more often than this should come ticked. */
const often = 8

const castFile = bookFile('sanguo.cast.json')
const cast = JSON.parse(castFile?.toString() ?? '[]') as { name: string; aliases?: string[] }[]
const sanguo = bookFile('sanguo.utf8bom.txt')

const books = [
  ...serials.map(({ name, text, truth }) => ({ name, text, people: truth.people.map(namesOf) })),
  ...(sanguo && castFile
    ? [{ name: '三国演义', text: sanguo, people: cast.map(({ name, aliases = [] }) => [name, ...aliases]) }]
    : []),
]

const suite: Suite = async (bench) => {
  const rows = []
  for (const { name, text, people } of books) {
    const found = await bench.call('catchUp.names', { workId: await bench.importText(name, text) })
    const ticked = found.filter(({ sure, type }) => sure && type === 'character')
    const bearers = new Map(people.flatMap((names) => names.map((each) => [each, names] as const)).reverse())
    const counts = new Map<string[] | undefined, number>()
    for (const { name } of new NameMatcher(bearers.keys()).find(text.toString()))
      counts.set(bearers.get(name), (counts.get(bearers.get(name)) ?? 0) + 1)

    const meant = ticked.map(({ name, aliases }) => [name, ...aliases].map((each) => bearers.get(each)).find(Boolean))
    const wanted = people.filter((names) => (counts.get(names) ?? 0) > often)
    const missed = wanted.filter((names) => !meant.includes(names)).map(([main]) => main)
    const wrong = ticked.filter((_, at) => !meant[at] || meant.indexOf(meant[at]) < at).map((each) => each.name)
    const share = (count: number, all: number) => `${count} of ${all} (${Math.round((100 * count) / all)}%)`
    rows.push([
      name,
      share(wanted.length - missed.length, wanted.length),
      share(wrong.length, ticked.length),
      missed.slice(0, 70).join(' '),
      wrong.slice(0, 70).join(' '),
    ])
  }
  const columns = [
    'Book',
    `Ticked, of those named over ${often} times`,
    'Ticked, but a second copy or no one',
    'Missed',
    'Wrong',
  ]
  return [{ title: 'People found with no model', columns, rows }]
}

export default suite
