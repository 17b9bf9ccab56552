import type { FoundName } from '@shared/contract/catch-up'
import type { Language } from '@shared/prose/text'
import { chineseNames, isSurnamed } from './chinese'
import { englishNames } from './english'

export type Sighting = Pick<FoundName, 'name' | 'type' | 'count' | 'sure'>

const mostNames = 80
const leads = 3
const excerptReach = { zh: 14, en: 40 }

/** Whether `short` is how `full` is called among friends: 黛玉 for 林黛玉, Elizabeth for Elizabeth Bennet. */
const shortens = {
  zh: (short: string, full: string) => full.endsWith(short),
  en: (short: string, full: string) => full.startsWith(`${short} `) || full.endsWith(` ${short}`),
}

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
  const found = new Map(
    sightings.map((each): [string, FoundName] => [each.name, { ...each, aliases: [], excerpt: '' }]),
  )
  for (const short of sightings) {
    const fuller = sightings.filter(
      ({ name, type }) => name !== short.name && type === short.type && shortens[language](short.name, name),
    )
    // A bare surname is, by custom, the man's.
    const full = found.get(fuller.length === 1 ? (fuller[0]?.name ?? '') : `Mr. ${short.name}`)
    const folded = found.get(short.name)
    if (!full || !folded) continue
    // A given name is used far more often than the whole name. A common word may only happen to end one.
    const isName = short.sure || (language === 'zh' && isSurnamed(short.name, full.name))
    if (full.count < folded.count / (isName ? 20 : 3)) continue
    full.aliases.push(short.name, ...folded.aliases)
    full.count += folded.count
    full.sure ||= short.sure
    found.delete(short.name)
  }
  const had = new Set(known)
  const ranked = [...found.values()].sort((a, b) => b.count - a.count)
  // A lead's name may be a common word too, but no common word speaks as often.
  for (const lead of ranked.filter(({ type }) => type === 'character').slice(0, leads)) lead.sure = true
  return ranked
    .filter(({ name, aliases }) => ![name, ...aliases].some((each) => had.has(each)))
    .slice(0, mostNames)
    .map((each) => {
      const [at, reach] = [text.lastIndexOf(each.name), excerptReach[language]]
      const excerpt = text.slice(Math.max(0, at - reach), at + each.name.length + reach)
      return { ...each, excerpt: excerpt.replace(/\s+/g, ' ').toWellFormed().replaceAll('\uFFFD', '') }
    })
}
