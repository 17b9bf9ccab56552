import { countLength, type Language } from '@shared/prose/text'
import { byClass, distanceFrom, habitsOf, type Counts } from './habits'

export const usualThreshold = 75

/** A shorter paragraph shows too few habits to judge. */
export const shortestScored = { zh: 16, en: 10 }
/** With fewer paragraphs of the author's than this, their usual spread is unknown. */
const fewestProbes = 8
/** Paragraphs that are all of one length say little of how distance grows with it, so that leans towards the usual. */
const lean = { slope: 0.4, weight: 0.05 }

interface Paragraph {
  length: number
  habits: Counts
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

/** A paragraph's distance from the author, in standard deviations above that of their own paragraphs of its length. */
function deviationFrom(author: Counts, probes: readonly Paragraph[], view: (habits: Counts) => Counts) {
  const distance = distanceFrom(view(author))
  const pointOf = ({ length, habits }: Paragraph, among: boolean) => ({
    x: Math.log(length),
    y: Math.log(Math.max(1, distance(view(habits), among))),
  })
  const points = probes.map((probe) => pointOf(probe, true))
  const [x0, y0] = [mean(points.map(({ x }) => x)), mean(points.map(({ y }) => y))]
  const slope =
    (mean(points.map(({ x, y }) => (x - x0) * (y - y0))) + lean.slope * lean.weight) /
    (mean(points.map(({ x }) => (x - x0) ** 2)) + lean.weight)
  const excess = ({ x, y }: { x: number; y: number }) => y - y0 - slope * (x - x0)
  const spread = Math.max(0.1, Math.sqrt(mean(points.map((point) => excess(point) ** 2))))
  return (paragraph: Paragraph): number => excess(pointOf(paragraph, false)) / spread
}

/**
 * Scores a paragraph: 20 is the author's usual, and each further 20 is one standard deviation. Word by word shows
 * what the author would not use, and class by class what they would not go without; the worse counts. Undefined if
 * there are too few `probes`.
 */
export function driftScorer(author: Counts, probes: readonly string[], language: Language) {
  if (probes.length < fewestProbes) return undefined
  const read = (text: string): Paragraph => ({ length: countLength(text, language), habits: habitsOf(text, language) })
  const own = probes.map(read)
  const views = [(habits: Counts) => habits, (habits: Counts) => byClass(habits, language)]
  const deviations = views.map((view) => deviationFrom(author, own, view))
  return (text: string): number => {
    const paragraph = read(text)
    const worst = Math.max(...deviations.map((deviation) => deviation(paragraph)))
    return Math.round(Math.min(100, Math.max(0, 20 + 20 * worst)))
  }
}
