import type { FoundName } from '@shared/contract/catch-up'
import { groupBy } from '@shared/group-by'
import type { Language } from '@shared/prose/text'
import { sum } from '@shared/sum'
import { chineseNames, joinChinese } from './chinese'
import { englishNames, joinEnglish } from './english'

export type Sighting = Pick<FoundName, 'name' | 'type' | 'count' | 'sure'>

/** Which names are one person's. */
export interface Joining {
  /** The main name for each other one. It may have been seen too seldom to be a sighting of its own. */
  mains: Map<string, string>
  /** The forms that several people answer to, and that so belong to none. */
  shared: Set<string>
}

const mostNames = 500
const leastCount = 4
const leads = 3
const excerptReach = { zh: 14, en: 40 }

/** The names that recur in these chapters, less the `known` ones. It needs no model, and runs off the main thread. */
export function findNames({
  language,
  chapters,
  known,
}: {
  language: Language
  chapters: string[]
  known: string[]
}): FoundName[] {
  const text = chapters.join('\n')
  const sightings = (language === 'zh' ? chineseNames : englishNames)(text)
  const people = sightings.filter(({ type }) => type === 'character')
  const { mains, shared } = (language === 'zh' ? joinChinese : joinEnglish)(people, text)
  function mainOf(name: string, depth = 0): string {
    const main = mains.get(name)
    return main && depth < 3 ? mainOf(main, depth + 1) : name
  }
  const found = Array.from(
    groupBy(sightings, ({ name }) => mainOf(name)),
    ([name, own]): FoundName => ({
      ...{ name, type: own[0]?.type ?? 'character', excerpt: '' },
      aliases: own.flatMap((each) => (each.name === name ? [] : each.name)),
      count: sum(own.map(({ count }) => count)),
      sure: !shared.has(name) && own.some(({ sure }) => sure),
    }),
  ).filter(({ count }) => count >= leastCount)
  const had = new Set(known)
  const ranked = found.sort((a, b) => b.count - a.count)
  // A lead's name may be a common word too, but no common word speaks as often.
  for (const lead of ranked.filter(({ type }) => type === 'character').slice(0, leads))
    lead.sure ||= !shared.has(lead.name)
  return ranked
    .filter(({ name, aliases }) => ![name, ...aliases].some((each) => had.has(each)))
    .slice(0, mostNames)
    .map((each) => {
      const [at, reach] = [
        Math.max(...[each.name, ...each.aliases].map((name) => text.lastIndexOf(name))),
        excerptReach[language],
      ]
      const excerpt = text.slice(Math.max(0, at - reach), at + each.name.length + reach)
      return { ...each, excerpt: excerpt.replace(/\s+/g, ' ').toWellFormed().replaceAll('\uFFFD', '') }
    })
}
