import { originShares, type Doc } from '@shared/prose/document'
import { chapterHeading } from '@shared/prose/headings'
import { blockText } from '@shared/prose/rewrite'
import { sentenceSpans } from '@shared/prose/sentences'
import { estimateTokens } from '@shared/prose/text'
import { cachedByKey } from '../../store/cache'
import type { OrderedChapter } from '../../story/manuscript/order'
import { piece, type Piece, type Source } from './source'

const sampleCount = 2
const sampleTokens = { least: 30, most: 120 }
/** The chapters that are looked at: so many of the latest, then so many spread over all the others. */
const probes = { latest: 4, spread: 32 }

/** The runs of paragraphs in which every word was typed or imported. */
function ownRuns(doc: Doc): string[][] {
  const runs: string[][] = [[]]
  for (const block of doc.content) {
    const shares = originShares({ type: 'doc', content: [block] }, 'zh')
    const prose = block.type === 'paragraph' && block.attrs.role !== 'box'
    const own = prose && shares.every(({ origin }) => origin === 'typed' || origin === 'imported')
    if (!own) runs.push([])
    else if (blockText(block)) runs.at(-1)?.push(blockText(block))
  }
  return runs
}

/** Whole sentences from the longest run, starting at speech past its first third where there is some. */
function sampleOf(doc: Doc): string {
  const [run = []] = ownRuns(doc).sort((a, b) => b.join('').length - a.join('').length)
  const long = estimateTokens(run.join('')) > 3 * sampleTokens.most
  const third = long ? Math.floor(run.length / 3) : 0
  const speech = run.findIndex((line, at) => long && at >= third && at <= 2 * third && /[“"「‘]/.test(line))
  const text = run.slice(speech < 0 ? third : speech).join('\n')
  const ends = sentenceSpans(text.slice(0, sampleTokens.most * 4 + 1))
  const end = ends.findLast(({ to }) => estimateTokens(text.slice(0, to)) <= sampleTokens.most)
  const sample = text.slice(0, end?.to ?? 0)
  return estimateTokens(sample) < sampleTokens.least ? '' : sample
}

const samplesOf = cachedByKey(['text'], async ({ db }, _, chapterIds) => {
  const rows = await db
    .selectFrom('chapterTexts')
    .select(['chapterId', 'doc'])
    .where('chapterId', 'in', chapterIds)
    .execute()
  return rows.map(({ chapterId, doc }): [string, string] => [chapterId, sampleOf(doc)])
})

function spreadOver(chapters: readonly OrderedChapter[]): OrderedChapter[] {
  const count = Math.min(probes.spread, chapters.length)
  const step = (chapters.length - 1) / Math.max(1, count - 1)
  return Array.from({ length: count }, (_, at) => chapters[Math.round(at * step)] ?? []).flat()
}

/**
 * Short samples of what the author typed or imported: a model that was shown its own text would imitate itself.
 * Reviewers do without them.
 */
export const voiceSamples: Source = async ({ session, work, earlier, request }) => {
  if (request.draft) return {}
  const rounds = [
    () => earlier.slice(1, 1 + probes.latest),
    () => spreadOver(earlier.slice(1 + probes.latest)),
    // The previous chapter is sent whole, so a sample of it serves only to tell the author's part from the rest.
    () => (samples.length === 0 ? earlier.slice(0, 1) : []),
  ]
  const samples: Piece[] = []
  for (const round of rounds) {
    const chapters =
      samples.length < sampleCount ? round().filter(({ kind }) => kind === 'regular' || kind === 'prologue') : []
    const ids = chapters.map(({ id }) => id)
    const texts = await samplesOf(session, work.id, ids)
    for (const chapter of chapters) {
      const text = texts.get(chapter.id)
      if (text) samples.push(piece({ kind: 'voice', label: chapterHeading(work, chapter), text, reason: 'own_words' }))
    }
  }
  return { recalled: samples.slice(0, sampleCount) }
}
