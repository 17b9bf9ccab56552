import { groupBy } from '@shared/group-by'
import { commonest, isChapter, type Candidate, type ChapterCandidate, type Survey } from './candidates'
import { isBare } from './heading-line'
import { withoutPageHeaders } from './repeats'

export type Numbered = ChapterCandidate & { number: number }

interface Link {
  chapter: Numbered
  score: number
  previous?: Link
}

export interface Sequence {
  form: string
  chapters: Numbered[]
  /** Lines that repeat their chapter's heading far into it. */
  doubts: number[]
}

// A heading that looks like its neighbours is worth about 1, so one break in the numbers is borne and two are not:
// a mistyped number stays a chapter, and a line that merely interrupts the count does not. With a chapter's worth
// of text on both sides it bears two. One that looks different counts only where it continues the numbers.
const worth = { odd: 0.4, usual: 1, solid: 1.5 }
const breakCost = 0.7
const solidText = 500
const ordinaryWords = /^(?:回合|[节節][课課车車]|集[团團]|篇文章|[话話][题題]|章[节節程])/

function weigh(survey: Survey, chapters: readonly ChapterCandidate[]): number[] {
  // A line that the text repeats has one vote on what is usual.
  const voters = [...groupBy(chapters, ({ numbers, title }) => `${numbers[0]} ${title}`).values()].flatMap((same) =>
    same.slice(0, 1),
  )
  const differs = (feature: (chapter: ChapterCandidate) => unknown) => {
    const usual = commonest(voters.map(feature))
    return (chapter: ChapterCandidate) => feature(chapter) !== usual
  }
  const unusually = (flaw: (chapter: ChapterCandidate) => unknown) => {
    const odd = differs(flaw)
    return (chapter: ChapterCandidate) => Boolean(flaw(chapter)) && odd(chapter)
  }
  const runsOn = ({ title, separator }: ChapterCandidate) => title !== '' && /^[,，]?$/.test(separator)
  const someMarked = chapters.some(({ level }) => level)
  const flaws = [
    unusually(({ prefix }) => prefix),
    unusually(runsOn),
    unusually(({ title }) => title.includes('。')),
    ({ level }: ChapterCandidate) => someMarked && !level,
    (chapter: ChapterCandidate) => runsOn(chapter) && ordinaryWords.test(chapter.form + chapter.title),
  ]
  const looks = [
    differs(({ indented }) => indented),
    differs(({ afterBlank }) => afterBlank),
    differs(({ separator }) => separator),
  ]
  return chapters.map((chapter, at) => {
    const unlike = looks.filter((differsIn) => differsIn(chapter)).length
    const before = survey.between(chapters[at - 1]?.at ?? -1, chapter.at)
    const after = survey.between(chapter.at, chapters[at + 1]?.at)
    // Of two lines with one number, the one in a crowd is the item of a list.
    const room = Math.min(before, after, 5000) / 100_000
    if (unlike > 1 || flaws.some((flaw) => flaw(chapter))) return worth.odd + room
    const solid = unlike === 0 && Math.min(before, after) >= solidText
    return (solid ? worth.solid : worth.usual - unlike / 10) + room
  })
}

/** The run of headings, in the file's order, whose numbers best continue each other. */
function bestChain(survey: Survey, chapters: readonly ChapterCandidate[], volumes: readonly number[]): Link[] {
  const weights = weigh(survey, chapters)
  const endingIn = new Map<number, Link>()
  let best: Link | undefined
  let beforeVolume: Link | undefined
  let nextVolume = 0
  chapters.forEach((chapter, at) => {
    const bare = isBare(chapter.form)
    const weight = weights[at] ?? 0
    for (; (volumes[nextVolume] ?? Infinity) <= chapter.at; nextVolume++) beforeVolume = best
    const links = chapter.numbers.map((number, reading) => {
      const after = (previous: Link | undefined, cost: number): Link => ({
        chapter: { ...chapter, number },
        score: (previous?.score ?? 0) + weight - cost - reading / 100,
        previous,
      })
      const ways = [after(endingIn.get(number - 1), number === 1 || endingIn.has(number - 1) ? 0 : breakCost)]
      if (number === 1) ways.push(after(beforeVolume, 0))
      // Bare numbers are everywhere in prose: they may skip a little, and start again only after a long text.
      const skips = best && number > best.chapter.number && number <= best.chapter.number + 5
      if (!bare || skips) ways.push(after(best, breakCost))
      else if (weight >= worth.solid) ways.push(after(best, worth.solid * 2))
      return ways.reduce((a, b) => (b.score > a.score ? b : a))
    })
    for (const link of links) {
      if (link.score > (endingIn.get(link.chapter.number)?.score ?? -Infinity)) endingIn.set(link.chapter.number, link)
      if (link.score > (best?.score ?? 0)) best = link
    }
  })
  const chain: Link[] = []
  for (let link = best; link; link = link.previous) chain.push(link)
  return chain.reverse()
}

function sequenceIn(survey: Survey, form: string, found: ChapterCandidate[], volumes: readonly number[]) {
  const doubts: number[] = []
  const follows = (a?: ChapterCandidate, b?: ChapterCandidate) =>
    a && b && survey.between(a.at, b.at) === 0 && b.numbers[0] === (a.numbers[0] ?? 0) + 1
  const inList = (each: ChapterCandidate, at: number) =>
    isBare(form) && !each.level && (follows(found[at - 1], each) || follows(each, found[at + 1]))
  const loose = withoutPageHeaders(
    survey,
    found.filter((each, at) => !inList(each, at)),
    (at) => doubts.push(at),
  )
  const chain = bestChain(survey, loose, volumes)
  const chapters = chain.map(({ chapter }) => chapter)
  const [first] = chapters
  if (!first) return []

  const total = survey.between(-1)
  const front = survey.between(-1, first.at)
  const largest = chapters.reduce(
    (most, { at }, index) => Math.max(most, survey.between(at, chapters[index + 1]?.at)),
    front,
  )
  const steps = chapters.filter(({ number }, at) => number === (chapters[at - 1]?.number ?? NaN) + 1).length
  const convincing = isBare(form)
    ? steps > 0 &&
      (steps + chapters.filter(({ number }) => number === 1).length) * 2 >= chapters.length &&
      front < total / 2
    : steps > 0 || front === 0 || !first.prefix
  const allOdd = chapters.every(({ title, separator }) => !separator && ordinaryWords.test(form + title))
  return convincing && !allOdd ? [{ form, chapters, doubts, first, steps, spread: 1 - largest / total }] : []
}

/** Headings of another form belong to the book where they are exactly what its numbers lack. */
function withStrays(chapters: readonly Numbered[], others: readonly ChapterCandidate[]): Numbered[] {
  const all = [...chapters]
  let next = 0
  let last: Numbered | undefined
  const refused = new Map<string, number | undefined>()
  for (const other of others) {
    for (; (chapters[next]?.at ?? Infinity) < other.at; next++) {
      last = chapters[next]
      refused.clear()
    }
    const number = (last?.number ?? 0) + 1
    const following = chapters[next]?.number
    const lacking = following === undefined ? !isBare(other.form) : following > number && (last ?? !isBare(other.form))
    const countsItsOwn = refused.get(other.form) === number - 1
    if (
      lacking &&
      other.numbers.includes(number) &&
      !countsItsOwn &&
      !other.prefix &&
      (other.separator || !other.title)
    )
      all.push((last = { ...other, number }))
    else refused.set(other.form, other.numbers[0])
  }
  return all.sort((a, b) => a.at - b.at)
}

/** The forms that are likeliest to be a book's chapters come first. */
const rankOf = (form: string): number => [/章|回|chapter/, /^[^#]/, /titled/, /^/].findIndex((rank) => rank.test(form))

/** The book's numbered chapters. It has one form for them: 第一节 inside 第一章 is part of the text. */
export function findSequence(survey: Survey, candidates: readonly Candidate[]): Sequence | undefined {
  const chapters = candidates.filter(isChapter)
  const named = groupBy(chapters, ({ volume }) => volume?.title)
  const possible = [...groupBy(chapters, ({ form }) => form)].flatMap(([form, found]) => {
    const opensVolume = (each: Candidate) =>
      isChapter(each)
        ? (each.volume && named.get(each.volume.title)?.[0] === each) ||
          (each.form !== form && /[集篇]/.test(each.form))
        : each.type === 'volume'
    return sequenceIn(
      survey,
      form,
      found,
      candidates.filter(opensVolume).map(({ at }) => at),
    )
  })
  // A number that starts nothing and continues nothing is text, in a book that has a better beginning.
  const sequences = possible.filter(
    ({ first, steps }) =>
      steps > 0 ||
      first.number === 1 ||
      !possible.some((other) => other.first.at < first.at || (other.first.number === 1 && !isBare(other.form))),
  )
  const rank = ({ form, first }: (typeof possible)[number]) => rankOf(form) + (first.level ? 0 : 1.5)
  sequences.sort((a, b) => rank(a) - rank(b) || b.chapters.length - a.chapters.length)
  // A likelier form gives way only to a longer run that cuts the book far more evenly.
  const chosen = sequences.find(({ spread, chapters: { length } }) =>
    sequences.every((other) => other.spread < spread * 2 || other.chapters.length < length + 4),
  )
  if (!chosen) return
  return {
    ...chosen,
    chapters: withStrays(
      chosen.chapters,
      chapters.filter(({ form }) => form !== chosen.form),
    ),
  }
}
